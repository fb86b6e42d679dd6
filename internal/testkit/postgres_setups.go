package testkit

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// RunSQL runs statements on a database.
func RunSQL(tb testing.TB, databaseURL, statements string) {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), databaseURL)
	if err == nil {
		defer conn.Close(tb.Context())
		_, err = conn.Exec(tb.Context(), statements)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

// Dump backs a database up with pg_dump, and returns the function that puts the backup in its place.
func (p *PostgresServer) Dump(databaseURL string) (restore func()) {
	file := filepath.Join(p.dir, "dump")
	p.run("pg_dump", "--format=custom", "--file", file, databaseURL)
	return func() { p.run("pg_restore", "--clean", "--single-transaction", "--dbname", databaseURL, file) }
}

// BecomeStandby restarts the server as a standby that hears from no primary.
func (p *PostgresServer) BecomeStandby() {
	p.Stop()
	if err := os.WriteFile(filepath.Join(p.dir, "data", "standby.signal"), nil, 0o644); err != nil {
		p.tb.Fatal(err)
	}
	p.Start()
}

// Promote makes a standby the primary.
func (p *PostgresServer) Promote() { p.run("pg_ctl", "promote", "--wait") }

// Pooler starts PgBouncer before a database, in "session" or "transaction" mode, and returns the URL by way of it.
func (p *PostgresServer) Pooler(tb testing.TB, databaseURL, mode string) string {
	tb.Helper()
	// Debian puts it off the PATH of ordinary users.
	program := Program(tb, "pgbouncer", "/usr/sbin/pgbouncer")
	address, _ := url.Parse(databaseURL)
	port, config := FreePort(tb), filepath.Join(p.dir, mode+".ini")
	settings := fmt.Sprintf("[databases]\n%s = host=127.0.0.1 port=%d user=larder\n"+
		"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\nunix_socket_dir =\nauth_type = any\npool_mode = %s\n",
		strings.TrimPrefix(address.Path, "/"), p.port, port, mode)
	cmd := exec.Command(program, config)
	cmd.Dir, cmd.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.account}
	if err := os.WriteFile(config, []byte(settings), 0o644); err != nil {
		tb.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	address.Host = fmt.Sprint("127.0.0.1:", port)
	AwaitListener(tb, "pgbouncer", address.Host)
	return address.String()
}

// Standby copies the server as it is now, and returns the function that ends the primary and promotes the copy in its place.
func (p *PostgresServer) Standby() (failOver func()) {
	data, standby := filepath.Join(p.dir, "data"), filepath.Join(p.dir, "standby")
	p.run("pg_basebackup", "--pgdata", standby, "--no-sync", "--checkpoint=fast", "--dbname", p.URL)
	return func() {
		p.Stop()
		err := errors.Join(os.RemoveAll(data), os.Rename(standby, data), os.WriteFile(filepath.Join(data, "standby.signal"), nil, 0o644))
		if err != nil {
			p.tb.Fatal(err)
		}
		p.Start()
		p.Promote()
	}
}

// TableFilesHold reports whether any file of a table or index has the text, once all is written out.
func (p *PostgresServer) TableFilesHold(text string) bool {
	RunSQL(p.tb, p.URL, "CHECKPOINT")
	files, _ := filepath.Glob(filepath.Join(p.dir, "data", "base", "*", "*"))
	return slices.ContainsFunc(files, func(path string) bool {
		// A file that has gone meanwhile holds nothing.
		content, _ := os.ReadFile(path)
		return bytes.Contains(content, []byte(text))
	})
}
