package read_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
)

var sampleNotebook = strings.ReplaceAll(`{"nbformat": 4, "cells": [
{"cell_type": "markdown", "source": ["# Plots\n", "\n", "Call 'draw' to plot.\n", "\n", "'''\n", "left open"]},
{"cell_type": "code", "source": "#| label: first\ndraw(x < 3)", "outputs": [{"output_type": "stream", "text": "token=SECRET"}]},
{"cell_type": "code", "source": "login(SECRET)", "metadata": {"tags": ["remove-cell"]}},
{"cell_type": "code", "source": "#| include: false\nlogin(SECRET)"},
{"cell_type": "raw", "source": "\\SECRET", "metadata": {"raw_mimetype": "text/latex"}},
{"cell_type": "raw", "source": ".. _colours:\n\nPicking Colours\n---------------\n\nPass ''hue'' to :func:'~plot.draw', as 'the guide <g.html>'_ says::\n\n    draw(hue=1)\n\n.. SECRET\n   SECRET\n\n.. note::\n   Grey is the default."}
]}`, "'", "`")

func TestNotebook(t *testing.T) {
	page, err := tryRead(t, "a.ipynb", sampleNotebook, read.Options{KeepHTML: true})
	require.NoError(t, err)
	assert.Equal(t, "Plots", page.Title)
	assert.Equal(t, []string{
		"H #Plots Plots",
		"P #Plots Call `draw` to plot.",
		"X #Plots left open",
		"X #Plots draw(x < 3)",
		"H #Picking-Colours Picking Colours",
		"P #Picking-Colours Pass `hue` to `plot.draw`, as the guide says:",
		"X #Picking-Colours draw(hue=1)",
		"P #Picking-Colours Grey is the default.",
	}, outline(page))
	assert.NotContains(t, page.HTML, "SECRET")

	draft := `{"cells": [{"cell_type": "raw", "source": "---\ndraft: true\n---"}, {"cell_type": "markdown", "source": "Text."}]}`
	assert.Equal(t, read.ReasonDraft, mustRead(t, "a.ipynb", draft).Skip)
}

func TestBadNotebooks(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"cells\": [\n<<<<<<< HEAD":        "invalid JSON on line 3",
		`{"nbformat": 3, "worksheets": []}`:    "nbconvert",
		`{"name": "x"}`:                        `no "cells"`,
		`{"cells": "x"}`:                       "unexpected JSON string",
		`{"cells": [{"cell_type": "widget"}]}`: "cell 1 has the unknown type",
	} {
		_, err := tryRead(t, "a.ipynb", content, read.Options{})
		assert.ErrorContains(t, err, want)
	}
}
