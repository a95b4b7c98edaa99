package local_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/local"
)

func Example() {
	dir, err := os.MkdirTemp("", "bundle")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if _, err := pack.Write(context.Background(), "../testdata/docs", pack.Options{Output: dir}); err != nil {
		log.Fatal(err)
	}

	docs, err := local.Open(dir)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := docs.Ask("Which port does the server listen on?", core.Options{Limit: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Results[0].Text)
	fmt.Println(reply.Results[0].Page)
	// Output:
	// The server listens on port 7070 by default.
	// guide/server.md
}

func ExampleOpenFiles() {
	packed, err := pack.Build(context.Background(), "../testdata/docs", pack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	docs, err := local.OpenFiles(packed.Bundle)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := docs.Ask("How do I delete old logs?", core.Options{
		Filters: map[string][]string{"path": {"guide/"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Results[0].Text)
	fmt.Println(reply.Results[0].Code)
	// Output:
	// To delete old logs, run this command:
	// kettle prune
}
