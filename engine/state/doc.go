// Package state stores what a stack has deployed: a snapshot, and a journal of the changes since then. It keeps them in
// local files, in PostgreSQL or in an S3 bucket.
//
// An operation is journalled before its provider is called, and its result afterwards, so a crash at any point leaves
// every object either tracked or listed as in flight. A result that the backend fails to store goes to a rescue file,
// which the next Open applies. One process writes at a time, and readers need no lock. Secrets are encrypted at rest,
// and a state without any needs no key.
//
// This package is not part of the promised Go API, and may change in any release.
package state
