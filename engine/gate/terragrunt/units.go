package terragrunt

import (
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/internal/repository"
)

// Unit is one line of Terragrunt's report.
type Unit struct {
	// Name is the unit's folder, from the working folder. The working folder itself goes by its last element.
	Name   string
	Result string
}

// Ran reports whether Terragrunt has tried to run the unit. A result that is new to us counts as that.
func (u Unit) Ran() bool { return !u.Skipped() && u.Result != "excluded" }

// Skipped reports whether Terragrunt has left the unit out because another had failed.
func (u Unit) Skipped() bool { return u.Result == "early exit" }

// Failed reports whether the unit has ended in an error that Terragrunt did not ignore.
func (u Unit) Failed() bool { return u.Result == "failed" }

// readUnits reads Terragrunt's report, in either of its formats. earlier describes the file before the run, or is nil.
func readUnits(path string, earlier fs.FileInfo) (units []Unit, err error) {
	now, err := os.Stat(path)
	if err != nil || earlier != nil && now.ModTime().Equal(earlier.ModTime()) {
		return nil, errors.New("it has written no report")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(text, []byte("[")) {
		err = json.Unmarshal(text, &units)
		return units, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) == 0 || !slices.Contains(rows[0], "Name") || !slices.Contains(rows[0], "Result") {
		return nil, errors.New("its report is neither JSON nor CSV with names and results")
	}
	for _, row := range rows[1:] {
		units = append(units, Unit{row[slices.Index(rows[0], "Name")], row[slices.Index(rows[0], "Result")]})
	}
	return units, nil
}

// Folders returns the folder of each unit, without symbolic links. seen are the folders that UnitAt has returned. A unit that is not
// in its place among those gets one that is left over and ends in its name, as with a filter that checks a commit out elsewhere.
func (c *Command) Folders(units []Unit, seen []string) []string {
	folders := make([]string, len(units))
	for i, unit := range units {
		folders[i] = Physical(c.resolve(unit.Name))
		if _, err := os.Stat(folders[i]); unit.Name == filepath.Base(c.WorkingDir) && (err != nil || len(units) == 1) &&
			!slices.Contains(seen, folders[i]) {
			folders[i] = Physical(c.WorkingDir)
		}
	}
	for i, unit := range units {
		at := slices.IndexFunc(seen, func(folder string) bool {
			return strings.HasSuffix(folder, string(filepath.Separator)+unit.Name) && !slices.Contains(folders, folder)
		})
		if at >= 0 && !slices.Contains(seen, folders[i]) {
			folders[i] = seen[at]
		}
	}
	return folders
}

// Physical returns a path without symbolic links, or as it is if there is nothing there.
func Physical(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// UnitAt returns the folder of the unit for which Terragrunt runs a tool in dir. That is dir itself unless it is a copy in a cache.
func UnitAt(dir, workingDir string) string {
	separator := string(filepath.Separator)
	// In any cache, one folder on the way is named by the digest of the unit's path.
	elements, found := strings.Split(dir, separator), ""
	isUnit := func(path string) bool {
		digest := sha1.Sum([]byte(filepath.Clean(path)))
		return slices.Contains(elements, base64.RawURLEncoding.EncodeToString(digest[:]))
	}
	aboveCache, _, _ := strings.Cut(dir, separator+".terragrunt-cache"+separator)
	if isUnit(aboveCache) {
		return aboveCache
	}
	for _, root := range []string{workingDir, repository.Find(workingDir).Root()} {
		// The separator makes the walk enter a root that is a symbolic link. A folder that cannot be read has no unit that ran.
		_ = filepath.WalkDir(root+separator, func(path string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil || !entry.IsDir():
			case isUnit(path):
				found = Physical(filepath.Clean(path))
				return filepath.SkipAll
			case slices.Contains([]string{".git", ".terraform", ".terragrunt-cache", "node_modules"}, entry.Name()):
				return filepath.SkipDir
			}
			return nil
		})
		if found != "" {
			return found
		}
	}
	return aboveCache
}
