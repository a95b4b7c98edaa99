package serve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/local"
	"quoth/pack/serve"
)

func ExampleAPI() {
	packed, err := pack.Build(context.Background(), "../testdata/docs", pack.Options{})
	if err != nil {
		log.Fatal(err)
	}
	bundle, err := local.OpenFiles(packed.Bundle)
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/help/", http.StripPrefix("/help", serve.API(bundle)))

	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/help/ask?q=What+creates+a+backup", nil))
	var reply core.Reply
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Results[0].Text)
	// Output: The scheduler creates a backup each night.
}
