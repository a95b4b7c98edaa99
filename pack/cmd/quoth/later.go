package main

import (
	"context"
	"sync"

	"quoth/pack"
)

// encodeLater lets a preview start at once: it packs quickly, and then again with
// the encoder in the background. When that has filled the cache, a repack needs
// only the one step.
type encodeLater struct {
	load packer

	mutex    sync.Mutex
	cancel   context.CancelFunc
	running  sync.WaitGroup
	isCached bool
}

func (e *encodeLater) pack(ctx context.Context, docs string, o pack.Options) (pack.Summary, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.cancel != nil {
		e.cancel() // or it would replace this pack with an older one
		e.running.Wait()
	}
	if o.Quick || e.isCached {
		return e.load(ctx, docs, o)
	}
	o.Quick = true
	summary, err := e.load(ctx, docs, o)
	if err != nil {
		return summary, err
	}
	o.Quick, o.Progress = false, nil
	ctx, e.cancel = context.WithCancel(ctx)
	e.running.Go(func() {
		_, err := e.load(ctx, docs, o)
		if err != nil && ctx.Err() == nil {
			warn("%v; still serving the quick pack", err)
		}
		e.isCached = err == nil && o.CacheDir != ""
	})
	return summary, nil
}
