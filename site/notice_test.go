package site

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPublishedFoldersCarryTheNotice(t *testing.T) {
	requireBuilt(t)
	files, err := Runtime(false, zipped(t, "manifest"), testData, Pages{})
	require.NoError(t, err)
	assert.Contains(t, string(files[noticeFile]), "Princeton University")
	assert.NotContains(t, string(files[serviceWorkerScript]), noticeFile)

	project, err := WorkerProject(zipped(t, smallManifest()), testData)
	require.NoError(t, err)
	assert.Equal(t, files[noticeFile], project["public/"+noticeFile])
}

func TestNoticeNamesEveryLinkedLibrary(t *testing.T) {
	notice, err := os.ReadFile("../NOTICE")
	require.NoError(t, err)
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}"
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "../pack/cmd/quoth").Output()
	require.NoError(t, err)
	modules := strings.Fields(string(listed))
	require.NotEmpty(t, modules)
	for _, module := range modules {
		assert.True(t, strings.Contains(string(notice), module+" "), "NOTICE lacks %s", module)
	}
}
