package program

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

func parseNetwork(text string) (netip.Prefix, error) {
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is not a network, such as 10.0.0.0/16", text)
	}
	return network.Masked(), nil
}

// nthBlock returns the start of block n, when the network is cut into 2^bits blocks.
func nthBlock(network netip.Prefix, bits int, n *big.Int) (netip.Addr, bool) {
	if n.Sign() < 0 || n.BitLen() > bits {
		return netip.Addr{}, false
	}
	raw := network.Addr().AsSlice()
	start := new(big.Int).Lsh(n, uint(network.Addr().BitLen()-network.Bits()-bits))
	return netip.AddrFromSlice(start.Or(start, new(big.Int).SetBytes(raw)).FillBytes(raw))
}

func cidrSubnet(_ scope, args []string) (cty.Value, error) {
	network, err := parseNetwork(args[0])
	if err != nil {
		return null, err
	}
	free := network.Addr().BitLen() - network.Bits()
	bits, err := strconv.Atoi(args[1])
	if err != nil || bits < 0 || bits > free {
		return null, fmt.Errorf("%s can be extended by 0 to %d bits, not by %s", network, free, args[1])
	}
	if n, whole := new(big.Int).SetString(args[2], 10); whole {
		if start, fits := nthBlock(network, bits, n); fits {
			return cty.StringVal(netip.PrefixFrom(start, network.Bits()+bits).String()), nil
		}
	}
	return null, fmt.Errorf("%d bits cannot number the subnet %s", bits, args[2])
}

// cidrHost counts a negative number back from the network's end.
func cidrHost(_ scope, args []string) (cty.Value, error) {
	network, err := parseNetwork(args[0])
	if err != nil {
		return null, err
	}
	free := network.Addr().BitLen() - network.Bits()
	if n, whole := new(big.Int).SetString(args[1], 10); whole {
		if n.Sign() < 0 {
			n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(free)))
		}
		if host, fits := nthBlock(network, free, n); fits {
			return cty.StringVal(host.String()), nil
		}
	}
	return null, fmt.Errorf("%s has no host %s", network, args[1])
}

func cidrNetmask(_ scope, args []string) (cty.Value, error) {
	network, err := parseNetwork(args[0])
	if err != nil {
		return null, err
	}
	if !network.Addr().Is4() {
		return null, errors.New("only an IPv4 network has a netmask")
	}
	return cty.StringVal(net.IP(net.CIDRMask(network.Bits(), 32)).String()), nil
}
