package load

import (
	"strings"

	"github.com/codeinfra/codeinfra/internal/graph"
)

// ParseWanted parses the wanted policies of a verified pack, and those rules of its libraries that they may use. What is parsed
// keeps its lines and columns.
//
// It relies on the layout that `opa fmt` gives: a rule, and nothing else in it, starts a line with a name. A library's rule is
// kept if its name is a word in what is kept already, which may keep too much and never too little.
func ParseWanted(outlines []*Outline, wanted func(policy string) bool) ([]*Package, error) {
	byPath := map[string][]*Outline{}
	var policies []*Outline
	for _, o := range outlines {
		if byPath[o.path] = append(byPath[o.path], o); o.Policy != nil && wanted(o.Policy.Name) {
			policies = append(policies, o)
		}
	}
	needed := graph.Closure(policies, func(o *Outline) []*Outline { return o.referenced(byPath) })

	statements := map[*Outline][]*statement{}
	byName := map[string][]*statement{}
	var starts []*statement
	for o := range needed {
		statements[o] = splitStatements(o.body)
		for _, s := range statements[o] {
			if s.name == "import" || o.Policy != nil && s.name != "" {
				starts = append(starts, s)
			} else {
				byName[s.name] = append(byName[s.name], s)
			}
		}
	}
	kept := graph.Closure(starts, func(s *statement) (named []*statement) {
		for word := range strings.FieldsFuncSeq(s.text, endsName) {
			named = append(named, byName[word]...)
		}
		return named
	})

	var files []File
	for _, o := range outlines {
		if needed[o] {
			files = append(files, o.fileWith(statements[o], kept))
		}
	}
	packages, err := parsePackages(files)
	for _, pkg := range packages {
		pkg.Policy = byPath[packageName(pkg.Path)][0].Policy
	}
	return packages, err
}

// referenced returns the files of the packages that o names under data.
func (o *Outline) referenced(byPath map[string][]*Outline) (named []*Outline) {
	for _, after := range strings.Split(o.body, "data.")[1:] {
		// Each prefix of the reference may be the package.
		for end, r := range after {
			if endsName(r) {
				if named = append(named, byPath[after[:end]]...); r != '.' {
					break
				}
			}
		}
	}
	return named
}

// fileWith returns the file with empty lines in place of its header and of the statements that are not kept.
func (o *Outline) fileWith(statements []*statement, kept map[*statement]bool) File {
	var text strings.Builder
	text.WriteString(strings.Repeat("\n", o.line-1) + "package " + o.path + "\n")
	for _, s := range statements {
		if kept[s] {
			text.WriteString(s.text)
		} else {
			text.WriteString(strings.Repeat("\n", strings.Count(s.text, "\n")))
		}
	}
	return File{Name: o.name, Text: text.String()}
}

// statement is an import, whose name is "import"; a definition of a rule; or, without a name, the text between two of those.
type statement struct{ name, text string }

// splitStatements returns parts that together are the text.
func splitStatements(text string) []*statement {
	statements := []*statement{{}}
	start, end := 0, 0
	for line := range strings.Lines(text) {
		if name := line[:max(strings.IndexFunc(strings.TrimSuffix(line, "\n")+" ", endsName), 0)]; name != "" && name != "else" {
			if name == "default" {
				name = strings.FieldsFunc(line, endsName)[1]
			}
			statements, start = append(statements, &statement{name: name}), end
		} else if line[0] == '#' {
			statements, start = append(statements, &statement{}), end
		}
		end += len(line)
		statements[len(statements)-1].text = text[start:end]
	}
	return statements
}

func endsName(r rune) bool {
	return r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}
