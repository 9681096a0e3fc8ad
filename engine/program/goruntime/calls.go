package goruntime

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"

	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program/definition"
)

// callIndex finds the calls of the SDK in Go source. At run time, Go knows only the line of a call; where its argument is
// a literal, the source has the line of each property too.
type callIndex struct {
	dir   string
	lines *token.FileSet
	// files has the last argument of each call, or nil where one line has two such calls.
	files map[string]map[callSite]ast.Expr
}

type callSite struct {
	method string
	line   int
}

// syntax is a value as the source has it. The nil syntax is one that is not written out there.
type syntax struct {
	lines *token.FileSet
	node  ast.Expr
	// fields are found on first use.
	fields map[string]*ast.KeyValueExpr
}

func newCallIndex(dir string) *callIndex {
	return &callIndex{dir, token.NewFileSet(), map[string]map[callSite]ast.Expr{}}
}

// argument returns the value that the call of a method at a position passes after the name.
func (x *callIndex) argument(at *language.Position, method string) *syntax {
	calls, isRead := x.files[at.GetFile()]
	if !isRead {
		calls = x.read(at.GetFile())
		x.files[at.GetFile()] = calls
	}
	if node := calls[callSite{method, int(at.GetLine())}]; node != nil {
		return &syntax{lines: x.lines, node: node}
	}
	return nil
}

func (x *callIndex) read(name string) map[callSite]ast.Expr {
	file, err := parser.ParseFile(x.lines, filepath.Join(x.dir, filepath.FromSlash(name)), nil, parser.SkipObjectResolution)
	if err != nil {
		return nil // The lines of the calls are still right.
	}
	calls := map[callSite]ast.Expr{}
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) != 2 {
			continue
		}
		if selector, isMethod := call.Fun.(*ast.SelectorExpr); isMethod {
			site := callSite{selector.Sel.Name, x.lines.Position(call.Lparen).Line}
			if _, isSecond := calls[site]; isSecond {
				calls[site] = nil
			} else {
				calls[site] = call.Args[1]
			}
		}
	}
	return calls
}

func (s *syntax) elements() []ast.Expr {
	if s != nil {
		if literal, isLiteral := s.node.(*ast.CompositeLit); isLiteral {
			return literal.Elts
		}
	}
	return nil
}

// field returns the field of a struct literal. If isKey, it returns the entry of a map literal instead.
func (s *syntax) field(name string, isKey bool) *syntax {
	if s == nil {
		return nil
	}
	if s.fields == nil {
		s.fields = map[string]*ast.KeyValueExpr{}
		for _, element := range s.elements() {
			if pair, isPair := element.(*ast.KeyValueExpr); isPair {
				s.fields[keyText(pair.Key)] = pair
			}
		}
	}
	if isKey {
		name = strconv.Quote(name)
	}
	if pair := s.fields[name]; pair != nil {
		return &syntax{lines: s.lines, node: pair.Value}
	}
	return nil
}

// keyText returns a field's name, a string in its usual quotes, or "".
func keyText(key ast.Expr) string {
	switch key := key.(type) {
	case *ast.Ident:
		return key.Name
	case *ast.BasicLit:
		if text, err := strconv.Unquote(key.Value); err == nil {
			return strconv.Quote(text)
		}
	}
	return ""
}

// item returns an item of a list literal, if that has count items.
func (s *syntax) item(i, count int) *syntax {
	if elements := s.elements(); len(elements) == count {
		return &syntax{lines: s.lines, node: elements[i]}
	}
	return nil
}

// line returns where the value starts, given the place of the call or of the value around it.
func (s *syntax) line(around definition.Line) definition.Line {
	if s != nil {
		around.Line = s.lines.Position(s.node.Pos()).Line
	}
	return around
}
