package loader

import (
	"maps"
	"path"
	"slices"
)

// File is a configuration file. Name is relative to the root module's folder, and Text must not be changed.
type File struct {
	Name string
	Text []byte
}

// Files returns the module's own configuration files.
func (m *Module) Files() []File {
	var files []File
	for _, key := range slices.Sorted(maps.Keys(m.fileSet)) {
		if file := m.fileSet[key]; path.Dir(file.name) == path.Clean(m.Dir) {
			files = append(files, File{file.name, file.text})
		}
	}
	return files
}

// Text returns the content of the file with the name that a range has. It must not be changed.
func (m *Module) Text(nameInRange string) []byte { return m.fileSet[nameInRange].text }

// ContainsText reports whether any module that has been read contains one of the texts, even in a comment.
func (s *Source) ContainsText(texts ...string) bool {
	for _, m := range s.parsed {
		if m != nil && slices.ContainsFunc(texts, m.ContainsText) {
			return true
		}
	}
	return false
}
