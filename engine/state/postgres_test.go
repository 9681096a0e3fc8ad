//go:build realtools && unix

package state

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const postgresPassword = "hunter2-password"

// serverAccount returns whom to run PostgreSQL as, which refuses root; nil is the current user.
func serverAccount(t *testing.T) *syscall.Credential {
	t.Helper()
	if os.Getuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	must(t, err)
	gid, err := strconv.Atoi(nobody.Gid)
	must(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

// startPostgres returns the URL of a server that listens on a private socket until the test ends.
func startPostgres(t *testing.T) string {
	t.Helper()
	tools := os.Getenv("CODEINFRA_TOOLS")
	if tools == "" {
		t.Fatal("CODEINFRA_TOOLS is not set; run `make test`")
	}
	// A socket's path must be short, and the user nobody cannot enter t.TempDir.
	dir, err := os.MkdirTemp("/tmp", "codeinfra-pg") //nolint:usetesting // See above.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(postgresPassword), 0o600))
	account := serverAccount(t)
	if account != nil {
		must(t, os.Chown(filepath.Join(dir, "password"), int(account.Uid), int(account.Gid)))
		must(t, os.Chown(dir, int(account.Uid), int(account.Gid)))
	}
	command := func(name string, arguments ...string) *exec.Cmd {
		c := exec.Command(filepath.Join(tools, "bin", name), arguments...)
		c.Dir, c.Env, c.SysProcAttr = dir, []string{"LC_ALL=C"}, &syscall.SysProcAttr{Credential: account}
		return c
	}
	initdb := command("initdb", "-D", "data", "-U", "tester", "--pwfile=password", "--auth=scram-sha-256", "--no-sync")
	output, err := initdb.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	server := command("postgres", "-D", "data", "-k", dir, "-c", "listen_addresses=")
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		must(t, server.Process.Signal(syscall.SIGINT))
		must(t, server.Wait())
	})
	awaitReady(t, log)
	return fmt.Sprintf("postgres://tester:%s@/postgres?port=5432&host=%s", postgresPassword, url.QueryEscape(dir))
}

func awaitReady(t *testing.T, log io.Reader) {
	t.Helper()
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if t.Log(lines.Text()); strings.Contains(lines.Text(), "ready to accept connections") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
	}
	t.Fatal("PostgreSQL did not start")
}

func TestRealPostgres(t *testing.T) {
	at := Location{Backend: startPostgres(t), Project: "demo", Stack: "dev"}
	admin, err := pgx.Connect(t.Context(), at.Backend)
	must(t, err)
	execute := func(t *testing.T, statement string, arguments ...any) int64 {
		t.Helper()
		result, err := admin.Exec(t.Context(), statement, arguments...)
		must(t, err)
		return result.RowsAffected()
	}

	t.Run("no tables before a write", func(t *testing.T) {
		must(t, opened(t, at).Close())
		if current(t, at).Serial != 0 || execute(t, `SELECT FROM pg_tables WHERE tablename LIKE 'codeinfra%'`) != 0 {
			t.Fatal("something was stored")
		}
	})
	conformance(t, at.Backend)
	t.Run("losing the lock stops the writes", func(t *testing.T) {
		first := opened(t, at)
		must(t, first.Record(put(thing("a", `{}`))))
		execute(t, `SELECT pg_terminate_backend($1, 60000)`, first.backend.(*postgres).conn.PgConn().PID())
		second := opened(t, at)
		expectError(t, first.Record(put(thing("b", `{}`))), "cannot write")
		_ = first.Close() // Its connection is gone.
		expectSame(t, current(t, at), second.Snapshot())
	})
	t.Run("a forgotten backend", func(t *testing.T) {
		testForgottenBackend(t, Location{Backend: at.Backend, Dir: t.TempDir(), Project: "forgetful", Stack: "dev"})
	})
	t.Run("a wrong password is not shown", func(t *testing.T) {
		wrong := at
		wrong.Backend = strings.Replace(at.Backend, postgresPassword, "hunter3-wrong", 1)
		_, err := Open(t.Context(), wrong)
		if expectError(t, err, "authentication failed"); strings.Contains(err.Error(), "hunter3") {
			t.Fatal(err)
		}
	})
	t.Run("a lost table is no empty state", func(t *testing.T) {
		execute(t, `DROP TABLE codeinfra_journals`)
		_, err := Remove(t.Context(), at, true)
		expectError(t, err, "codeinfra_journals")
		_, err = Read(t.Context(), at)
		expectError(t, err, "is missing")
	})
	must(t, admin.Close(t.Context()))
}

func TestRealPostgresRestart(t *testing.T) {
	at := Location{Backend: startPostgres(t), Dir: t.TempDir(), Project: "demo", Stack: "dev", Keys: someKeys(t)}
	closeErr := failTwoCreates(t, at, func(s *Store) {
		// When the process of a session dies, the server ends all others and starts again.
		must(t, syscall.Kill(int(s.backend.(*postgres).conn.PgConn().PID()), syscall.SIGKILL))
	})
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		time.Sleep(200 * time.Millisecond)
		if Require(t.Context(), at) == nil {
			break
		}
	}
	expectRescued(t, at, closeErr)
}
