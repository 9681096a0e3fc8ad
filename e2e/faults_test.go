//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report/formats"
)

// failsToPrint runs a command into a full disk and into a closed pipe.
func (in invocation) failsToPrint(t *testing.T, line string) {
	t.Helper()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	reader, closed, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal("cannot make a closed pipe", err)
	}
	defer closed.Close()
	for cause, out := range map[string]*os.File{"no space left": full, "broken pipe": closed} {
		var stderr strings.Builder
		command := in.command(t, strings.Fields(strings.ReplaceAll(line, "FRESH", cause[:2]))...)
		command.Stdout, command.Stderr = out, &stderr
		if err := command.Run(); command.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), cause) {
			t.Errorf("%s: expected status 2 and %q, got %v and %q", line, cause, err, &stderr)
		}
	}
}

const allowedCheck = "policy check plan.json --waivers waivers.yaml"

func TestPolicyCommandsThatCannotPrint(t *testing.T) {
	in := stored(t, "policy")
	for _, format := range formats.Names() {
		in.failsToPrint(t, allowedCheck+" --format "+string(format))
	}
	for _, line := range []string{
		"version", "--version", "--help", "help policy", "policy check --help", "completion bash",
		"policy list", "policy list --format json", "policy explain ebs-volume", "policy config", "policy frameworks",
		"policy test acme", "policy lint acme", "policy diff --from acme --to acme plan.json", "policy report report.json",
		"policy verify-attestation verdict.json plan.json --key signer.pub", "policy lock",
		"policy pack acme --out FRESH.tar.gz", "policy new FRESH",
		"policy waive ebs-volume aws_ebs_volume.FRESH --reason r --owner o --expires 9d",
	} {
		in.failsToPrint(t, line)
	}
	in.says(t, allowedCheck, 0, "2 waived")
}

func TestFilesThatCannotBeWritten(t *testing.T) {
	in := stored(t, "policy")
	for _, format := range formats.Names() {
		in.says(t, allowedCheck+" --output "+string(format)+"=/dev/full", 2, "no space left")
	}
	in.says(t, "policy test acme --output junit=/dev/full", 2, "no space left")
	in.withVariable("GITHUB_STEP_SUMMARY=/dev/full").says(t, allowedCheck+" --format github", 2, "no space left")
	// Nothing can be made below a file, not even by root.
	for _, line := range []string{
		allowedCheck + " --output json=plan.json/x", allowedCheck + " --key signer.key --attest plan.json/x",
		"policy pack acme --out plan.json/x.tgz", "policy keygen --out plan.json/x", "policy new x --dir plan.json/x",
		"policy waive ebs-volume a.b --reason r --owner o --expires 9d --list plan.json/x",
	} {
		in.says(t, line, 2, "plan.json")
	}
}

func TestEngineCommandsThatCannotPrint(t *testing.T) {
	in := storedStack(t)
	write(t, in.dir, "policyset.yaml", "packs: ["+packOf(t, "", "deny contains \"no\" if input.properties.public")+"]")
	for _, line := range []string{
		"state list --stack plain", "state show demo_item.a --stack plain", "state export --stack plain", "output --stack plain",
		"config list", "config set word x", "providers", "preview", "up --yes", "up --yes --format json", "refresh --yes",
	} {
		in.failsToPrint(t, line)
	}
	in.says(t, "preview --out saved.json/x", 2, "saved.json")
	in.says(t, "up --yes --config word=y --output json=/dev/full", 2, "no space left")
	if got := in.says(t, "state list", 0).stdout; got != "demo_item.a\ndemo_item.b\n" {
		t.Errorf("the state has %q", got)
	}
	in.says(t, "output", 0, `word = "y"`)
}

// withFilesUpTo runs a command whose writes fail past so many blocks of a file, as on a disk that fills up.
func (in invocation) withFilesUpTo(t *testing.T, blocks int, line string) (status int) {
	t.Helper()
	command := in.command(t, strings.Fields(line)...)
	command.Path, command.Args = "/bin/sh", append([]string{
		"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks), "sh",
	}, command.Args...)
	said, _ := command.CombinedOutput() // The status tells.
	if status = command.ProcessState.ExitCode(); status != 0 && (status != 2 || !strings.Contains(string(said), "file too large")) {
		t.Fatalf("%s within %d blocks: status %d, and %s", line, blocks, status, said)
	}
	return status
}

func TestADiskThatFillsUpLosesNoObject(t *testing.T) {
	for blocks := range 8 {
		t.Run(fmt.Sprint(blocks), func(t *testing.T) {
			s := newDemoStack(t)
			s.enforce("", `deny contains "no" if input.properties.public`)
			s.declare(`a:`, `b: parent: "${a.id}"`, `c: parent: "${b.id}"`)
			s.expect("preview", 0, "")
			for _, line := range []string{"up --yes", "destroy --yes"} {
				status, listed := s.withFilesUpTo(t, blocks+1, line), s.run(t, "state", "list")
				objects := s.objects()
				for name := range objects {
					if !strings.Contains(listed.stdout, "demo_item."+name) {
						t.Fatalf("after %s, %s exists and the state has %+v", line, name, listed)
					}
				}
				if status == 0 && len(objects) != map[string]int{"up --yes": 3}[line] || status == 0 && line == "up --yes" && blocks == 0 {
					t.Fatalf("%s exits 0 with the objects %v", line, objects)
				}
				if strings.Contains(listed.stdout, "in flight") {
					return
				}
			}
		})
	}
}

func TestAFullDiskLeavesEditedFilesWhole(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		in         func(*testing.T) invocation
		line, file string
	}{
		{storedStack, "state rm demo_item.a --stack plain", ".codeinfra/plain.state.json"},
		{storedStack, "config set word x --stack planned", "Codeinfra.planned.yaml"},
		{
			func(t *testing.T) invocation {
				return stored(t, "policy")
			}, "policy waive ebs-volume a.b --reason r --owner o --expires 9d", "policyset.yaml",
		},
		{func(t *testing.T) invocation { return stored(t, "policy") }, "policy pack acme --out acme-0.1.0.tar.gz", "acme-0.1.0.tar.gz"},
	} {
		t.Run(c.file, func(t *testing.T) {
			in := c.in(t)
			before := read(t, filepath.Join(in.dir, c.file))
			if in.withFilesUpTo(t, 0, c.line) != 2 || !bytes.Equal(read(t, filepath.Join(in.dir, c.file)), before) {
				t.Errorf("%s has succeeded, or has changed the file", c.line)
			}
		})
	}
}
