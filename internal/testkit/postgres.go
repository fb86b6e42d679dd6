package testkit

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// PostgresServer is a PostgreSQL of the test's own, on loopback.
type PostgresServer struct {
	// URL names an empty database.
	URL string

	tb      testing.TB
	dir     string
	bin     string
	port    int
	account *syscall.Credential
}

// Postgres starts a server until the test ends, and returns the URL of its empty database.
func Postgres(tb testing.TB) string { return StartPostgres(tb).URL }

// StartPostgres starts a server until the test ends.
func StartPostgres(tb testing.TB) *PostgresServer {
	tb.Helper()
	p := &PostgresServer{tb: tb, bin: postgresBin(tb), port: FreePort(tb)}
	p.URL = fmt.Sprintf("postgres://larder@127.0.0.1:%d/postgres?sslmode=disable", p.port)
	// Not tb.TempDir, whose parent another account cannot enter.
	dir, err := os.MkdirTemp("", "larder-postgres-")
	if err != nil {
		tb.Fatal(err)
	}
	p.dir = dir
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	if os.Geteuid() == 0 {
		p.leaveRoot()
	}
	p.run("initdb", "--no-sync", "--auth=trust", "--username=larder", "--encoding=UTF8", "--locale=C")
	p.Start()
	tb.Cleanup(func() { _ = p.command("pg_ctl", "stop", "--mode=immediate").Run() })
	return p
}

// NewDatabase returns the URL of another empty database.
func (p *PostgresServer) NewDatabase(tb testing.TB) string {
	tb.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	RunSQL(tb, p.URL, "CREATE DATABASE "+name)
	return strings.Replace(p.URL, "/postgres?", "/"+name+"?", 1)
}

// Start starts the server again after Stop.
func (p *PostgresServer) Start() {
	options := fmt.Sprintf("-c listen_addresses=127.0.0.1 -c port=%d -c unix_socket_directories='' -c fsync=off", p.port)
	p.run("pg_ctl", "start", "--wait", "--log", filepath.Join(p.dir, "log"), "--options", options)
}

// Stop shuts the server down and cuts its connections.
func (p *PostgresServer) Stop() { p.run("pg_ctl", "stop", "--wait", "--mode=fast") }

func postgresBin(tb testing.TB) string {
	// Debian keeps the server's programs off the PATH.
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	return filepath.Dir(Program(tb, "initdb"))
}

// leaveRoot is needed because PostgreSQL refuses to run as root.
func (p *PostgresServer) leaveRoot() {
	nobody, err := user.Lookup("nobody")
	if err != nil {
		p.tb.Fatal(err)
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	p.account = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	if err := os.Chown(p.dir, uid, gid); err != nil {
		p.tb.Fatal(err)
	}
}

func (p *PostgresServer) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.bin, program), args...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "PGDATA="+filepath.Join(p.dir, "data"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: p.account}
	return cmd
}

func (p *PostgresServer) run(program string, args ...string) {
	p.tb.Helper()
	if output, err := p.command(program, args...).CombinedOutput(); err != nil {
		p.tb.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// FreePort returns a loopback port that was free a moment ago, for another process to listen on.
func FreePort(tb testing.TB) int {
	tb.Helper()
	listener := listen(tb)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
