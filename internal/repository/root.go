package repository

// Root returns the checkout's top folder.
func (f Folder) Root() string { return f.root }
