package state

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/state/bucket"
)

const (
	connectTimeout = 30 * time.Second
	// writeTimeout keeps a server that has stopped answering from hanging a run for ever.
	writeTimeout = 5 * time.Minute
	// undefinedTable is the SQLSTATE for a table that does not exist.
	undefinedTable = "42P01"
)

const (
	// configureSession makes commits durable, lets an idle session keep its lock, and makes a vanished client lose it.
	configureSession = `
		SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
			('application_name', $1), ('synchronous_commit', 'on'), ('idle_session_timeout', '0'),
			('tcp_keepalives_idle', '60'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '6')
		) AS settings (name, wanted) USING (name)
		WHERE name <> 'synchronous_commit' OR setting = 'off'`
	selectHolder = `
		SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE locktype = 'advisory' AND granted AND datname = current_database()
			AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = $1`
	createTables = `
		CREATE TABLE IF NOT EXISTS codeinfra_snapshots (
			project text, stack text, snapshot bytea NOT NULL, PRIMARY KEY (project, stack));
		CREATE TABLE IF NOT EXISTS codeinfra_journals (
			project text, stack text, position bigint GENERATED ALWAYS AS IDENTITY, lines bytea NOT NULL,
			PRIMARY KEY (project, stack, position))`
	// selectContents is one statement, so that it sees both tables at the same moment.
	selectContents = `
		SELECT (SELECT snapshot FROM codeinfra_snapshots WHERE project = $1 AND stack = $2),
			(SELECT string_agg(lines, ''::bytea ORDER BY position) FROM codeinfra_journals WHERE project = $1 AND stack = $2)`
	selectStacks   = `SELECT stack FROM codeinfra_snapshots WHERE project = $1 ORDER BY stack`
	insertLines    = `INSERT INTO codeinfra_journals (project, stack, lines) VALUES ($1, $2, $3)`
	upsertSnapshot = `
		WITH emptied AS (DELETE FROM codeinfra_journals WHERE project = $1 AND stack = $2)
		INSERT INTO codeinfra_snapshots VALUES ($1, $2, $3)
		ON CONFLICT (project, stack) DO UPDATE SET snapshot = excluded.snapshot`
	deleteStack = `
		WITH emptied AS (DELETE FROM codeinfra_journals WHERE project = $1 AND stack = $2)
		DELETE FROM codeinfra_snapshots WHERE project = $1 AND stack = $2`
)

// postgres is the backend that keeps a state in two tables. It locks and writes on one connection and never reconnects,
// so it cannot write after it has lost the lock.
type postgres struct {
	conn           *pgx.Conn
	project, stack string
	// password masks the connection's password in errors.
	password          *secret.Masker
	locked, hasTables bool
}

func connectPostgres(ctx context.Context, at Location) (backend, error) {
	config, err := parsePostgresURL(at.Backend)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	p := &postgres{project: at.Project, stack: at.Stack, password: secret.NewMasker(resource.String(config.Password).AsSecret())}
	if p.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("cannot reach the state's backend: %w", p.masked(err))
	}
	return p, nil
}

// parsePostgresURL parses a backend's URL. Its errors quote nothing, since in a malformed URL any part may be the
// password.
func parsePostgresURL(text string) (*pgx.ConnConfig, error) {
	scheme, rest, found := strings.Cut(text, "://")
	if !found || scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("the backend is not a postgres:// or s3:// URL; for local files, write \"local\"")
	}
	if last := strings.LastIndex(rest, "@"); last >= 0 && strings.ContainsAny(rest[:last], "@/?#") {
		return nil, errors.New(`the backend's URL is ambiguous; percent-encode "@", "/", "?" and "#" in its password and parameters`)
	}
	config, err := pgx.ParseConfig(text)
	if err != nil {
		return nil, errors.New("the backend's URL, or a PG* variable or a file that it names, is not valid; " +
			"expected postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	return config, nil
}

// CheckWrittenBackend checks a backend that is written in a program or a stack's file. That must be "local", an s3://
// URL, or a postgres:// URL without a password. Its errors quote nothing.
func CheckWrittenBackend(text string) error {
	if text == localBackend {
		return nil
	}
	if bucket.IsURL(text) {
		_, err := bucket.ParseURL(text)
		return err
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" || parsed.Opaque != "" {
		return errors.New("the backend must be `local`, s3://BUCKET/PREFIX, or postgres://USER@HOST/DATABASE without a password")
	}
	_, hasPassword := parsed.User.Password()
	parameters, err := url.ParseQuery(parsed.RawQuery)
	// A password with "/", "?" or "#" in it is parsed as a later part, which then has the "@".
	if hasPassword || err != nil || parameters.Has("password") || parameters.Has("sslpassword") ||
		parsed.User == nil && strings.Contains(text, "@") {
		return errors.New("the backend's URL must have no password in a file; give that in PGPASSWORD or ~/.pgpass")
	}
	return nil
}

func (p *postgres) masked(err error) error {
	if err == nil || !p.password.Finds(err.Error()) {
		return err
	}
	return errors.New(p.password.Mask(err.Error()))
}

func (p *postgres) String() string {
	config := p.conn.Config()
	return p.password.Mask(fmt.Sprintf("the PostgreSQL database %q at %s:%d", config.Database, config.Host, config.Port))
}

// lockKey returns the number of a stack's advisory lock. Empty names give the lock that guards creating the tables.
func lockKey(project, stack string) int64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "codeinfra %q %q", project, stack))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}

func (p *postgres) lock(ctx context.Context, holder string) error {
	if _, err := p.conn.Exec(ctx, configureSession, holder); err != nil {
		return p.masked(err)
	}
	key := lockKey(p.project, p.stack)
	if err := p.conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, key).Scan(&p.locked); err != nil || p.locked {
		return p.masked(err)
	}
	var other string
	_ = p.conn.QueryRow(ctx, selectHolder, key).Scan(&other) // The holder may have gone since.
	return lockedBy(other)
}

func (p *postgres) load(ctx context.Context) (contents, error) {
	var stored contents
	err := p.conn.QueryRow(ctx, selectContents, p.project, p.stack).Scan(&stored.snapshot, &stored.journal)
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == undefinedTable {
		return contents{}, p.expectNoTables(ctx)
	}
	p.hasTables = err == nil
	return stored, p.masked(err)
}

func (p *postgres) stacks(ctx context.Context) ([]string, error) {
	rows, _ := p.conn.Query(ctx, selectStacks, p.project) // The rows carry the error.
	stacks, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == undefinedTable {
		return nil, nil
	}
	return stacks, p.masked(err)
}

// expectNoTables fails if only one of the two tables is missing, which must not be read as an empty state.
func (p *postgres) expectNoTables(ctx context.Context) error {
	var alike bool
	const query = `SELECT (to_regclass('codeinfra_snapshots') IS NULL) = (to_regclass('codeinfra_journals') IS NULL)`
	err := p.conn.QueryRow(ctx, query).Scan(&alike)
	if err == nil && !alike {
		return errors.New("one of the tables codeinfra_snapshots and codeinfra_journals is missing")
	}
	return p.masked(err)
}

func (p *postgres) appendJournal(lines []byte) error { return p.write(insertLines, lines) }

func (p *postgres) replaceSnapshot(snapshot []byte) error { return p.write(upsertSnapshot, snapshot) }

// remove makes no table: one that is missing is damage, which the other stacks must go on seeing.
func (p *postgres) remove() error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	_, err := p.conn.Exec(ctx, deleteStack, p.project, p.stack)
	return p.masked(err)
}

// write runs a statement for this stack, after creating the tables if they are missing.
func (p *postgres) write(statement string, content []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	if !p.hasTables {
		if err := p.makeTables(ctx); err != nil {
			return p.masked(err)
		}
		p.hasTables = true
	}
	_, err := p.conn.Exec(ctx, statement, p.project, p.stack, content)
	return p.masked(err)
}

// makeTables creates the tables under a lock, since concurrent CREATE TABLE IF NOT EXISTS statements can collide.
func (p *postgres) makeTables(ctx context.Context) error {
	return pgx.BeginFunc(ctx, p.conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, lockKey("", "")); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, createTables)
		return err
	})
}

func (p *postgres) close() error {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	if p.locked {
		// The end of the session unlocks too, but perhaps after the next run has tried to lock.
		_, _ = p.conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`)
	}
	return p.masked(p.conn.Close(ctx))
}
