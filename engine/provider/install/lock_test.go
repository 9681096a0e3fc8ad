package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLockedVersionIsUsed(t *testing.T) {
	dir := t.TempDir()
	f := newFinder(t, dir)
	putUnpacked(t, dir, demo, "1.0.0", thisPlatform)
	putUnpacked(t, dir, "example.com/other/demo", "3.0.0", thisPlatform)
	other, first := find(t, f, "example.com/other/demo", ""), find(t, f, "acme/demo", "")
	expect(t, contentOf(f.LockFile), "# Written by codeinfra. Keep it in version control.\nformatVersion: 1\nproviders:\n"+
		"  example.com/other/demo:\n    version: 3.0.0\n    checksums:\n      "+thisPlatform+": "+other.Checksum+"\n"+
		"  "+demo+":\n    version: 1.0.0\n    checksums:\n      "+thisPlatform+": "+first.Checksum+"\n")

	before := must(os.Stat(f.LockFile))
	putUnpacked(t, dir, demo, "2.0.0", thisPlatform)
	expect(t, find(t, f, "acme/demo", ""), first)
	failToFind(t, f, "acme/demo", ">= 2", "locked at 1.0.0", "codeinfra providers --upgrade", LockFileName+":8")
	expect(t, os.SameFile(before, must(os.Stat(f.LockFile))), true)

	must(0, os.RemoveAll(filepath.Dir(first.Executable)))
	failToFind(t, f, "acme/demo", "", "1.0.0 (locked) was not found")
	f.Upgrade = true
	expect(t, find(t, f, "acme/demo", ">= 2").Version, "2.0.0")
	expect(t, strings.Contains(contentOf(f.LockFile), other.Checksum), true)
}

func TestTamperedPackage(t *testing.T) {
	sameSizeAndTime := func(t *testing.T, _ string, found Installed) {
		info := must(os.Stat(found.Executable))
		put(t, found.Executable, strings.Repeat("!", int(info.Size())))
		must(0, os.Chtimes(found.Executable, info.ModTime(), info.ModTime()))
	}
	for name, test := range map[string]struct {
		packed bool
		tamper func(t *testing.T, dir string, found Installed)
	}{
		"binary":        {false, sameSizeAndTime},
		"unpacked copy": {true, sameSizeAndTime},
		"added file": {false, func(t *testing.T, _ string, found Installed) {
			put(t, filepath.Join(filepath.Dir(found.Executable), "terraform-provider-demo"), "x")
		}},
		"zip": {true, func(t *testing.T, dir string, _ Installed) { putPacked(t, dir, demoZip("changed")) }},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if test.packed {
				putPacked(t, dir, demoZip("x"))
			} else {
				putUnpacked(t, dir, demo, "1.0.0", thisPlatform)
			}
			f := newFinder(t, dir)
			found := find(t, f, demo, "")
			locked := contentOf(f.LockFile)
			test.tamper(t, dir, found)
			for _, f.Upgrade = range []bool{false, true} {
				failToFind(t, f, demo, "", "checksum mismatch", found.Checksum)
			}
			expect(t, contentOf(f.LockFile), locked)
		})
	}
}

func TestTamperedCopyIsNeverPinned(t *testing.T) {
	f := newFinder(t, t.TempDir())
	putPacked(t, f.PluginDirs[0], demoZip("x"))
	first := find(t, f, demo, "")
	put(t, first.Executable, "changed")
	must(0, os.Remove(f.LockFile))
	expect(t, find(t, f, demo, ""), first)
	expect(t, contentOf(first.Executable), "x")
}

func TestOtherRegistrysBuild(t *testing.T) {
	pinned, other := t.TempDir(), t.TempDir()
	putUnpacked(t, pinned, "registry.terraform.io/acme/demo", "1.0.0", thisPlatform)
	put(t, putUnpacked(t, other, demo, "1.0.0", thisPlatform), "another build")
	f := newFinder(t, pinned)
	first := find(t, f, "acme/demo", "")
	f.PluginDirs = []string{other, pinned}
	expect(t, find(t, f, "acme/demo", ""), first)
	f.PluginDirs = []string{other}
	failToFind(t, f, "acme/demo", "", "checksum mismatch")
	f.Upgrade = true
	expect(t, find(t, f, "acme/demo", "").Source, demo)
	expect(t, strings.Contains(contentOf(f.LockFile), "registry.terraform.io"), false)
}

func TestUnpinnedPlatform(t *testing.T) {
	dir, required := t.TempDir(), []Requirement{{Source: demo}}
	putUnpacked(t, dir, demo, "1.0.0", thisPlatform)
	putUnpacked(t, dir, demo, "1.0.0", otherPlatform)
	f := newFinder(t, dir)
	must(0, f.Mirror(t.Context(), required, t.TempDir(), []string{otherPlatform}))
	failToFind(t, f, demo, "", "no checksum for "+thisPlatform, "providers mirror DIR --platform "+thisPlatform)
	expectError(t, f.Mirror(t.Context(), required, t.TempDir(), nil), "no checksum for "+thisPlatform)
	must(0, f.Mirror(t.Context(), required, t.TempDir(), []string{thisPlatform}))
	expect(t, find(t, f, demo, "").Version, "1.0.0")
}

func TestBadLockFile(t *testing.T) {
	const start = "formatVersion: 1\nproviders:\n  "
	for text, want := range map[string]string{
		"":                                      "formatVersion",
		"formatVersion: 2\nnew: key":            "reads only 1",
		"formatVersion: [":                      LockFileName,
		start + "acme/demo: {}":                 "is not HOST/NAMESPACE/TYPE",
		start + demo + ": {version: ../1}":      "is not a version",
		start + demo + ": {version: 1.0.0}":     "has no checksums",
		start + demo + ": {checksum: {}}":       "checksums",
		start + demo + ": {checksums: {a_b: }}": "h1: hash",
	} {
		f := newFinder(t, t.TempDir())
		putUnpacked(t, f.PluginDirs[0], demo, "1.0.0", thisPlatform)
		put(t, f.LockFile, text)
		failToFind(t, f, demo, "", want)
		expect(t, contentOf(f.LockFile), text)
	}
}
