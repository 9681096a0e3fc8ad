package syntax

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestDecimalIsTheShortestForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		number := new(big.Float).SetPrec([]uint{8, 24, 53, 64, 512}[random.IntN(5)]).SetInt64(int64(random.Uint64()) >> random.IntN(64))
		number.SetMantExp(number, -random.IntN(2))
		if got, want := decimal(number), number.Text('f', -1); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
