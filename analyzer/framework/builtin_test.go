package framework

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

var update = flag.Bool("update", false, "write the generated frameworks")

func TestGeneratedFrameworksAreCurrent(t *testing.T) {
	files, _ := filepath.Glob("builtin/*.yaml")
	for _, file := range files {
		id := strings.TrimSuffix(filepath.Base(file), ".yaml")
		text, _ := os.ReadFile(file)
		parsed, err := Parse(text, "builtin:"+id)
		if err != nil {
			t.Fatal(err)
		}
		if *update {
			encoded, _ := json.Marshal(parsed, json.OmitZeroStructFields(true))
			encoded = bytes.ReplaceAll(encoded, []byte(`},{"ID"`), []byte("},\n{\"ID\""))
			if err := os.WriteFile("generated/"+id+".json", append(encoded, '\n'), 0o600); err != nil {
				t.Error(err)
			}
		} else if !reflect.DeepEqual(Catalog{}.Get(id), parsed) {
			t.Errorf("%s is out of date; run this test with -update", id)
		}
	}
	if !*update && len(files) != len(builtins()) {
		t.Errorf("there are %d frameworks, and %d generated ones", len(files), len(builtins()))
	}
}
