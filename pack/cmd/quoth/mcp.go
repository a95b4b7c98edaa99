package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quoth/pack/internal/agent"
)

type mcpCommand struct{ bundleFlag }

func (c *mcpCommand) Run() error {
	bundle, err := c.open()
	if err != nil {
		return err
	}
	return agent.NewServer(bundle, version).Run(context.Background(), &mcp.StdioTransport{})
}
