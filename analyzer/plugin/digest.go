package plugin

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
)

// Digest returns "sha256:" and the hash of a pack's executable.
func Digest(executable string) (string, error) {
	file, err := os.Open(executable)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), nil
}
