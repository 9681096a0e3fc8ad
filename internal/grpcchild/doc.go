// Package grpcchild holds both ends of a child process that serves gRPC on a Unix socket, as a pack or a program does.
//
// The host names the socket in an environment variable, and holds the child's standard input, whose end tells the child
// to stop. A child that crashes, hangs, ends early or passes the memory limit is an error that names the cause.
//
// This package is not part of the promised Go API, and may change in any release.
package grpcchild
