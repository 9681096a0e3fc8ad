package program

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/zclconf/go-cty/cty"
)

const (
	workFolder  = ".codeinfra"
	assetFolder = workFolder + "/assets"
)

// asset is content that is stored under its hash, so its path changes when it does.
type asset struct {
	// path is relative to the program's folder, with slashes.
	path                string
	archive, executable bool
}

func (f *files) store(content []byte, extension string, stored asset) (cty.Value, error) {
	hash := sha256.Sum256(content)
	stored.path = path.Join(assetFolder, hex.EncodeToString(hash[:])+extension)
	file := f.resolve(stored.path)
	if existing, _, err := readRegular(file); err != nil || !bytes.Equal(existing, content) {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return null, err
		}
		if err := maybe.WriteFile(file, content, 0o600); err != nil {
			return null, err
		}
	}
	return cty.ObjectVal(map[string]cty.Value{
		"path":         cty.StringVal(stored.path),
		"hash":         cty.StringVal(hex.EncodeToString(hash[:])),
		"base64sha256": cty.StringVal(base64.StdEncoding.EncodeToString(hash[:])),
	}).Mark(&stored), nil
}

func fileAsset(s scope, args []string) (cty.Value, error) {
	name := args[0]
	return s.files.assets.get(name, func() (cty.Value, error) {
		content, err := s.files.Read(name)
		if err != nil {
			return null, err
		}
		info, err := os.Stat(s.files.resolve(name))
		if err != nil {
			return null, unreadable(name, err)
		}
		return s.files.store([]byte(content), filepath.Ext(name), asset{executable: info.Mode()&0o100 != 0})
	})
}

func fileArchive(s scope, args []string) (cty.Value, error) {
	name := args[0]
	return s.files.archives.get(name, func() (cty.Value, error) {
		if info, err := os.Stat(s.files.resolve(name)); err == nil && info.IsDir() {
			members := archive{}
			if err := members.addFolder(s.files.resolve(name), name); err != nil {
				return null, err
			}
			return s.files.storeArchive(members)
		}
		content, err := s.files.Read(name)
		if err != nil {
			return null, err
		}
		if _, err := zip.NewReader(strings.NewReader(content), int64(len(content))); err != nil {
			return null, fmt.Errorf("%s is neither a folder nor a zip file", name)
		}
		return s.files.store([]byte(content), ".zip", asset{archive: true})
	})
}

func (f *files) storeArchive(members archive) (cty.Value, error) {
	content, err := members.zip()
	if err != nil {
		return null, err
	}
	return f.store(content, ".zip", asset{archive: true})
}

func assetArchive(s scope, args []cty.Value) (cty.Value, *failure) {
	switch t := taintOf(args...); {
	case t.secret:
		return null, failf("an archive is stored in the clear, and cannot hold a secret").
			withHint("give the secret to the resource as a property").decidedBy(args...)
	case t.unknown:
		return t.pending(), nil
	case !isMap(args[0]):
		return null, expected("a map of names to assets or text", args[0])
	}
	members := archive{}
	for name, content := range bare(args[0]).Elements() {
		if err := s.files.addMember(members, name.AsString(), content); err != nil {
			return null, failf("%v", err)
		}
	}
	v, err := s.files.storeArchive(members)
	if err != nil {
		return null, failf("%v", err)
	}
	return v, nil
}

// addMember adds text or an asset as a file, and an archive as a folder.
func (f *files) addMember(members archive, name string, content cty.Value) error {
	stored := markOf[*asset](content)
	if stored == nil {
		text, problem := primitive(content, cty.String)
		if problem != nil {
			return fmt.Errorf("%s is %s, not an asset or text", name, kindOf(content))
		}
		return members.add(name, member{content: []byte(text.AsString())})
	}
	data, _, err := readRegular(f.resolve(stored.path))
	switch {
	case err != nil:
		return unreadable(stored.path, err)
	case !stored.archive:
		return members.add(name, member{data, stored.executable})
	case !fs.ValidPath(name):
		return badMemberName(name)
	default:
		return members.addZip(name, data)
	}
}
