package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"quoth/pack/serve"
)

// defaultPort is tried first. If it is taken, any free port will do.
const defaultPort = 7868

type serveCommand struct {
	packFlags
	Port  *uint16 `short:"p" placeholder:"N" help:"The port to listen on; 0 picks a free one. The default is ${port} if that is free."`
	Host  string  `default:"127.0.0.1" placeholder:"ADDRESS" help:"The address to listen on. By default only this machine can connect."`
	Watch bool    `default:"true" negatable:"" help:"Repack when a file changes."`
}

func (c *serveCommand) Run(out *output) error {
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	var watcher *serve.Watcher
	if c.Watch {
		o, err := c.options()
		if err != nil {
			return err
		}
		if watcher, err = serve.NewWatcher(c.Docs, o.Config.Files...); err != nil {
			return fmt.Errorf("%w; --no-watch serves without watching", err)
		}
		defer watcher.Close()
	}
	var preview serve.Preview
	encoding := encodeLater{load: preview.Load}
	// A repack may be under way when the server stops, so it has an output of its own.
	load := func() error { return c.run(newOutput(os.Stdout), encoding.pack) }
	if err := load(); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	out.line("Serving at %s (press Ctrl+C to stop)", out.paint(bold, "http://"+listener.Addr().String()+"/"))
	if err := out.Flush(); err != nil {
		return err
	}
	if watcher != nil {
		go repackOnChange(ctx, watcher, load)
	}
	handler := serve.OwnHostOnly(&preview, listener.Addr(), c.Host)
	server := &http.Server{Handler: handler, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (c *serveCommand) listen() (net.Listener, error) {
	on := func(port int) (net.Listener, error) {
		return net.Listen("tcp", net.JoinHostPort(c.Host, strconv.Itoa(port)))
	}
	if c.Port != nil {
		return on(int(*c.Port))
	}
	if listener, err := on(defaultPort); err == nil {
		return listener, nil
	}
	return on(0)
}

func repackOnChange(ctx context.Context, watcher *serve.Watcher, load func() error) {
	err := watcher.Run(ctx, func() {
		if err := load(); err != nil {
			warn("%v; still serving the last good pack", err)
		}
	})
	if err != nil {
		warn("%v; changes are no longer noticed", err)
	}
}
