//go:build realtools && unix

package state

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/codeinfra/codeinfra/engine/state/bucket/s3"
)

// startMoto returns the address of a mock of AWS on loopback, and gives the SDK fake keys and no other configuration.
func startMoto(t *testing.T) *url.URL {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
	program := filepath.Join(os.Getenv("CODEINFRA_TOOLS"), "bin", "moto_server")
	server := exec.CommandContext(t.Context(), program, "--host", "127.0.0.1", "--port", "0")
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test's context has killed it.
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }() // A full pipe would stall it.
			return &url.URL{Scheme: "http", Host: address}
		}
	}
	t.Fatal("moto did not start")
	return nil
}

func TestRealS3(t *testing.T) {
	moto := httputil.NewSingleHostReverseProxy(startMoto(t))
	// through returns a location whose requests pass handle, one at a time, since moto's own writes are not atomic.
	through := func(project string, handle http.HandlerFunc) Location {
		var mu sync.Mutex
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			handle(w, r)
		}))
		t.Cleanup(proxy.Close)
		backend := "s3://states/team?region=us-east-1&endpoint=" + proxy.URL
		return Location{Backend: backend, OpenBucket: s3.Open, Project: project, Stack: "dev"}
	}
	at := through("demo", moto.ServeHTTP)
	_, err := Read(t.Context(), at)
	expectError(t, err, "NoSuchBucket")
	created := httptest.NewRecorder()
	if moto.ServeHTTP(created, httptest.NewRequest(http.MethodPut, "http://localhost/states", nil)); created.Code != http.StatusOK {
		t.Fatal(created.Body)
	}

	// These three make many requests, to test what does not depend on the store. TestBucket has them.
	bucketConformance(t, at, "damage", "a torn tail", "a crash at every position")
	t.Run("a store that ignores conditions", func(t *testing.T) {
		for _, header := range []string{"If-Match", "If-None-Match"} {
			_, err := Open(t.Context(), through(header, func(w http.ResponseWriter, r *http.Request) {
				r.Header.Del(header)
				moto.ServeHTTP(w, r)
			}))
			expectError(t, err, "ignores conditional writes")
		}
	})
	t.Run("the answer to a write is lost", func(t *testing.T) {
		var lose atomic.Bool
		at := through("lost", func(w http.ResponseWriter, r *http.Request) {
			if lose.Swap(false) {
				moto.ServeHTTP(httptest.NewRecorder(), r)
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			moto.ServeHTTP(w, r)
		})
		s := opened(t, at)
		must(t, s.Begin(creationOf("a")))
		lose.Store(true)
		must(t, s.Finish(creationOf("a"), put(thing("a", `{}`))))
		must(t, s.Close())
		expectSame(t, current(t, at), s.Snapshot())
	})
	t.Run("no region", func(t *testing.T) {
		at.Backend = strings.Replace(at.Backend, "region=us-east-1&", "", 1)
		_, err := Read(t.Context(), at)
		expectError(t, err, "region is not known")
	})
}
