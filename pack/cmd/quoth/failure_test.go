//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/publish"
	"quoth/pack/local"
)

// repack is a folder whose docs have changed since they were packed into out.
type repack struct {
	*testing.T
	dir string
}

const oldAnswer, newAnswer = "The server listens on port 7070.", "The server listens on port 9090."

func newRepack(t *testing.T) repack {
	r := repack{t, t.TempDir()}
	require.NoError(t, os.Mkdir(r.path("docs"), 0o755))
	r.writeDocs(oldAnswer)
	require.NoError(t, r.command("out").Run())
	r.writeDocs(newAnswer)
	return r
}

func (r repack) path(name string) string { return filepath.Join(r.dir, name) }

// writeDocs writes enough pages for publishing them to take a moment.
func (r repack) writeDocs(answer string) {
	require.NoError(r, os.WriteFile(r.path("docs/index.md"), []byte("# "+answer[len(answer)-5:]+"\n\n"+answer), 0o644))
	for i := range 100 {
		require.NoError(r, os.WriteFile(r.path(fmt.Sprintf("docs/%d.md", i)), fmt.Appendf(nil, "Shelf %d holds jam.", i), 0o644))
	}
}

func (r repack) command(output string) *exec.Cmd {
	return exec.Command("quoth", "pack", r.path("docs"), "-o", r.path(output), "--render", "--no-cache", "-q")
}

func (r repack) answer() string {
	bundle, err := local.Open(r.path("out"))
	require.NoError(r, err)
	reply, err := bundle.Ask("Which port does the server listen on?", core.Options{})
	require.NoError(r, err)
	require.NotEmpty(r, reply.Results)
	return reply.Results[0].Text
}

func (r repack) assertSameAsFreshPack() {
	require.NoError(r, r.command("fresh").Run())
	differences, err := exec.Command("diff", "-r", r.path("out"), r.path("fresh")).CombinedOutput()
	assert.NoError(r, err, string(differences))
}

func (r repack) assertFailsWith(command *exec.Cmd, cause string) {
	printed, err := command.CombinedOutput()
	require.Error(r, err)
	assert.Regexp(r, `^quoth: cannot write to .*`+cause+"\n$", string(printed))
	assert.Equal(r, oldAnswer, r.answer())
}

// Package publish tries every point in turn. This kills the real program as it starts to write.
func TestAKilledPackLeavesAWorkingBundle(t *testing.T) {
	r := newRepack(t)
	for _, delay := range []time.Duration{0, 2 * time.Millisecond, 5 * time.Millisecond} {
		before, err := os.Stat(r.path("out"))
		require.NoError(t, err)
		command := r.command("out")
		require.NoError(t, command.Start())
		ended := make(chan bool, 1)
		go func() { ended <- command.Wait() == nil }()
		for len(ended) == 0 {
			if now, err := os.Stat(r.path("out")); err == nil && now.ModTime() != before.ModTime() {
				break
			}
			time.Sleep(200 * time.Microsecond)
		}
		time.Sleep(delay)
		_ = command.Process.Kill()
		<-ended
		assert.Contains(t, []string{oldAnswer, newAnswer}, r.answer())
	}
	require.NoError(t, r.command("out").Run())
	r.assertSameAsFreshPack()
}

func TestPacksAtOnceBothSucceed(t *testing.T) {
	r := newRepack(t)
	first, second := r.command("out"), r.command("out")
	require.NoError(t, first.Start())
	assert.NoError(t, second.Run())
	assert.NoError(t, first.Wait())
	assert.Equal(t, newAnswer, r.answer())
	r.assertSameAsFreshPack()
}

// A limit on file size makes writes fail part way, as a full disk does.
func TestAFullDiskLeavesTheOldBundle(t *testing.T) {
	r := newRepack(t)
	limited := exec.Command("sh", append([]string{"-c", `ulimit -f 1 && exec "$@"`, "sh"}, r.command("out").Args...)...)
	r.assertFailsWith(limited, publish.LedgerName+": file too large")
}

func TestAReadOnlyFolderLeavesTheOldBundle(t *testing.T) {
	r := newRepack(t)
	command := r.command("out")
	if os.Geteuid() == 0 {
		// Root may write anywhere, so a copy of the program runs as nobody.
		require.NoError(t, exec.Command("cp", command.Path, r.path("quoth")).Run())
		require.NoError(t, exec.Command("chmod", "-R", "a+rX", filepath.Dir(r.dir)).Run())
		command.Path = r.path("quoth")
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	require.NoError(t, os.Chmod(r.path("out"), 0o555))
	defer func() { assert.NoError(t, os.Chmod(r.path("out"), 0o755)) }()
	r.assertFailsWith(command, "permission denied")
}
