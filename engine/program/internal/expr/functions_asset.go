package expr

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"os"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/engine/program/internal/asset"
)

// assetValue returns the object that expressions see for an asset. Its mark makes Export turn it into the path.
func assetValue(stored *asset.Asset, err error) (cty.Value, error) {
	if err != nil {
		return null, err
	}
	return cty.ObjectVal(map[string]cty.Value{
		"path":         cty.StringVal(stored.Path),
		"hash":         cty.StringVal(hex.EncodeToString(stored.Hash[:])),
		"base64sha256": cty.StringVal(base64.StdEncoding.EncodeToString(stored.Hash[:])),
	}).Mark(stored), nil
}

func fileAsset(s Scope, name string) (cty.Value, error) {
	return s.Files.assets.get(name, func() (cty.Value, error) {
		content, err := s.Files.Read(name)
		if err != nil {
			return null, err
		}
		info, err := os.Stat(s.Files.resolve(name))
		if err != nil {
			return null, asset.ReadError(name, err)
		}
		return assetValue(s.Files.store.PutFile(name, []byte(content), info.Mode()&0o100 != 0))
	})
}

// fileArchive zips a folder, or takes a zip file as it is.
func fileArchive(s Scope, name string) (cty.Value, error) {
	return s.Files.archives.get(name, func() (cty.Value, error) {
		if info, err := os.Stat(s.Files.resolve(name)); err == nil && info.IsDir() {
			members := asset.Archive{}
			if err := members.AddFolder(s.Files.resolve(name), name); err != nil {
				return null, err
			}
			return assetValue(s.Files.store.PutArchive(members))
		}
		content, err := s.Files.Read(name)
		if err != nil {
			return null, err
		}
		return assetValue(s.Files.store.PutZip(name, []byte(content)))
	})
}

// assetArchive builds an archive from a map of names to assets or text.
func assetArchive(s Scope, args []cty.Value) (cty.Value, *Failure) {
	switch t := taintOf(args...); {
	case t.secret:
		return null, Failf("an archive is stored in the clear, and cannot hold a secret").
			WithHint("give the secret to the resource as a property").decidedBy(args...)
	case t.unknown:
		return t.unknownValue(), nil
	case !IsMap(args[0]):
		return null, expected("a map of names to assets or text", args[0])
	}
	members := asset.Archive{}
	for name, content := range Unmarked(args[0]).Elements() {
		if err := s.Files.addMember(members, name.AsString(), content); err != nil {
			return null, Failf("%v", err)
		}
	}
	v, err := assetValue(s.Files.store.PutArchive(members))
	if err != nil {
		return null, Failf("%v", err)
	}
	return v, nil
}

// addMember adds text or an asset as a file, and an archive as a folder.
func (f *Files) addMember(members asset.Archive, name string, content cty.Value) error {
	if stored := markOf[*asset.Asset](content); stored != nil {
		return members.AddAsset(name, f.store, stored)
	}
	text, problem := primitive(content, cty.String)
	if problem != nil {
		return fmt.Errorf("%s is %s, not an asset or text", name, KindOf(content))
	}
	return members.AddText(name, text.AsString())
}
