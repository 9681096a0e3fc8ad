package sdk

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/codeinfra/codeinfra/engine/internal/language"
)

// Program declares what a program or a component consists of. It is called once for a program, and for a component once
// for each place that calls it, however many instances that call has. If it returns an error or panics, nothing is deployed.
type Program func(*Scope) error

// Scope takes the declarations of one call of a [Program]. It is safe for concurrent use, and the order of declarations has
// no meaning. Everything must be declared before the Program returns.
//
// Its methods return no errors. The first fault is kept with its file and line, and makes the program fail when it returns.
type Scope struct {
	request *language.Request
	// values counts what has been encoded.
	values atomic.Int64
	fault  atomic.Pointer[language.Error]

	mu sync.Mutex
	// declared is nil once the Program has returned.
	declared *language.Declarations
	methods  map[string]method
}

type method struct {
	arguments int
	compute   func([]Expr) Value
	at        *language.Position
}

// Project returns the name of the whole program.
func (s *Scope) Project() string { return s.request.GetProject() }

// Stack returns the name of the stack that is deployed.
func (s *Scope) Stack() string { return s.request.GetStack() }

// Local names a value, which the engine then computes once however often it is used. Codeinfra.yaml can refer to it, as in
// a provider's config.
func (s *Scope) Local(key string, value Value) Expr {
	local := s.encoder().entry(key, value)
	s.declare(func(d *language.Declarations) { d.Locals = append(d.Locals, local) })
	return s.variable(key)
}

// Output declares an output of a program, or an attribute of a component.
func (s *Scope) Output(name string, value Value) {
	output := s.encoder().entry(name, value)
	s.declare(func(d *language.Declarations) { d.Outputs = append(d.Outputs, output) })
}

// Moved says that what had the address from now has the address to, such as "aws_vpc.old" and "module.net.aws_vpc.main".
// Both are relative to this program or component.
func (s *Scope) Moved(from, to string) {
	e := s.encoder()
	move := &language.Move{From: e.text(from), To: e.text(to), At: e.at}
	s.declare(func(d *language.Declarations) { d.Moves = append(d.Moves, move) })
}

// Method offers a function of so many arguments to the component's caller. If the caller uses it, compute is called once,
// after the Program has returned, and says what the result is in terms of the arguments and of the component's own values.
// It cannot declare anything.
func (s *Scope) Method(name string, arguments int, compute func(arguments []Expr) Value) {
	at := caller()
	s.declare(func(*language.Declarations) {
		if _, exists := s.methods[name]; exists {
			s.fail(at, "the method %q is declared twice", name)
		}
		s.methods[name] = method{arguments, compute, at}
	})
}

// declare panics if it is too late, since nothing would read a fault any more, and the declaration would be lost.
func (s *Scope) declare(add func(*language.Declarations)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.declared == nil {
		panic("nothing can be declared in a method, or after the Program has returned")
	}
	add(s.declared)
}

// end returns the declarations, and refuses any more.
func (s *Scope) end() *language.Declarations {
	s.mu.Lock()
	defer s.mu.Unlock()
	declared := s.declared
	s.declared = nil
	return declared
}

// encoder returns an encoder for the call that the user's code is making.
func (s *Scope) encoder() *encoder { return &encoder{scope: s, at: caller()} }

// fail records a fault, unless there is an earlier one.
func (s *Scope) fail(at *language.Position, format string, args ...any) {
	s.fault.CompareAndSwap(nil, &language.Error{Message: strings.ToValidUTF8(fmt.Sprintf(format, args...), "\uFFFD"), At: at})
}

// guard runs the user's code, and records a panic or a runtime.Goexit as a fault.
func (s *Scope) guard(code func()) {
	ended := make(chan struct{})
	go func() {
		returned := false
		defer close(ended)
		defer func() {
			if cause := recover(); cause != nil {
				s.fail(caller(), "panic: %v", cause)
			} else if !returned {
				s.fail(caller(), "the code ended without returning")
			}
		}()
		code()
		returned = true
	}()
	<-ended
}
