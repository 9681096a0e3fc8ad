// Package flagvalue has the kinds of value that flags take. Each refuses a wrong value while the arguments are parsed,
// so that a command never starts with one.
package flagvalue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/internal/bytesize"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Value is a pflag.Value that checks each text as it is read.
type Value struct {
	// placeholder and shown are the name of the value and its default, as --help prints them.
	placeholder, shown string
	set                func(string) error
}

// Func is a value that set checks and stores.
func Func(placeholder string, set func(string) error) Value { return Value{placeholder, "", set} }

// WithDefault returns the value with a default for --help to print. It does not change the flag's target.
func (f Value) WithDefault(shown string) Value {
	f.shown = shown
	return f
}

// String returns the default that --help prints.
func (f Value) String() string { return f.shown }

// Type returns the placeholder that --help prints. That of a Choice lists the choices, with "|" between them.
func (f Value) Type() string { return f.placeholder }

// Set checks a text and stores it.
func (f Value) Set(text string) error { return f.set(text) }

// Choose returns text if it is one of the choices, and otherwise an error that suggests one.
func Choose[T ~string](text string, choices []T) (T, error) {
	if !slices.Contains(choices, T(text)) {
		return "", errors.New(diag.Suggest(text, diag.Strings(choices)))
	}
	return T(text), nil
}

// Choice is one of a fixed set of words. What target holds at first is the default.
func Choice[T ~string](target *T, choices ...T) Value {
	return Value{strings.Join(diag.Strings(choices), "|"), string(*target), func(text string) (err error) {
		*target, err = Choose(text, choices)
		return err
	}}
}

// notEmpty refuses an empty value, which is what a shell variable that is not set gives.
func notEmpty(placeholder string, set func(string)) Value {
	return Value{placeholder, "", func(text string) error {
		if text == "" {
			return errors.New("it is empty")
		}
		set(text)
		return nil
	}}
}

// List is a Text that may be repeated. Each value is added to the list.
func List(placeholder string, list *[]string) Value {
	return notEmpty(placeholder, func(item string) { *list = append(*list, item) })
}

// Pairs is a repeatable KEY=VALUE. It refuses a second, different value for a key.
func Pairs(pairs map[string]string) Value {
	return Value{"KEY=VALUE", "", func(text string) error {
		key, value, found := strings.Cut(text, "=")
		if !found || key == "" {
			return errors.New("expected KEY=VALUE")
		}
		if earlier, given := pairs[key]; given && earlier != value {
			return fmt.Errorf("%s is given twice", key)
		}
		pairs[key] = value
		return nil
	}}
}

// Size is a positive number of bytes, with an optional unit such as MB or GiB. shown is the default for --help.
func Size(target *int64, shown string) Value {
	return Value{"SIZE", shown, func(text string) (err error) {
		*target, err = bytesize.Parse(text)
		return err
	}}
}

// Once is a Text that refuses a second value, for a flag where it would be dangerous for one to replace the other
// silently.
func Once(placeholder string, target *string) Value {
	return Value{placeholder, "", func(text string) error {
		if text == "" || *target != "" {
			return errors.New("it is empty, or given twice")
		}
		*target = text
		return nil
	}}
}

// Text is a value that must not be empty. If the flag is repeated, the last value counts.
func Text(placeholder string, target *string) Value {
	return notEmpty(placeholder, func(text string) { *target = text })
}

// Duration is a positive length of time. examples complete the message for any other value.
func Duration(target *time.Duration, examples string) Value {
	return Func("DURATION", func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return errors.New("expected a time such as " + examples)
		}
		return nil
	})
}
