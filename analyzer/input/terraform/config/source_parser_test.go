package config

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestCopiesOfAModuleShareOnlyWhatIsIdentical(t *testing.T) {
	main := &fstest.MapFile{Data: []byte("resource \"t\" \"n\" {\n  a = \"base\"\n  b = 1\n  rule {}\n}\n")}
	override := &fstest.MapFile{Data: []byte("resource \"t\" \"n\" {\n  a = \"override\"\n  rule { x = 1 }\n}\n")}
	var source Source
	read := func(dir string, files fstest.MapFS) *sourceBlock {
		source.open = func(_, _ string) fs.FS { return files }
		m, err := source.readModule(place{dir: dir}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return m.resources[resourceName{false, "t", "n"}]
	}
	first, second := read("first", fstest.MapFS{"main.tf": main, "override.tf": override}), read("second", fstest.MapFS{"main.tf": main})
	if first.attribute("b") != second.attribute("b") {
		t.Error("an identical file was parsed again")
	}
	if constantText(first.attribute("a")) != "override" || constantText(second.attribute("a")) != "base" || len(second.body.Blocks[0].Body.Attributes) > 0 {
		t.Error("an override must change its own module alone")
	}
	if at := second.module.location(second.attribute("b").Range()); at.File != "second/main.tf" || at.Line != 3 || at.Text != "  b = 1" {
		t.Errorf("got %+v", at)
	}
}
