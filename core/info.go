package core

import "quoth/internal/jsonout"

// Info describes a bundle.
type Info struct {
	Pages     int `json:"pages"`
	Sentences int `json:"sentences"`
	// Base is the base URL given at pack time; empty when links are relative
	// to the site's root, wherever that is served.
	Base    string              `json:"base"`
	Filters map[string][]string `json:"filters"`
	// Counts has the number of pages for each value of each filter.
	Counts map[string]map[string]int `json:"counts"`
	// Areas has, for the version and the language, the value of the pages under each URL. The longest URL decides.
	Areas map[string]map[string]string `json:"areas"`
	// Files are all the bundle's data files, relative to its folder.
	Files []string `json:"files"`
	// Pins are the questions whose answers the maintainer chose.
	Pins []Pin `json:"-"`
}

// Pin is a question, with the page and some words of the sentence that answers it.
type Pin struct{ Question, Page, Text string }

// Info describes the bundle.
func (e *Engine) Info() Info {
	m := e.store.Manifest
	info := Info{Pages: m.Pages, Sentences: m.Sentences, Base: m.Base, Filters: map[string][]string{}, Files: e.store.FileNames()}
	info.Counts, info.Areas = map[string]map[string]int{}, map[string]map[string]string{}
	for _, filter := range m.Filters {
		info.Filters[filter.Name], info.Counts[filter.Name] = filter.Values, map[string]int{}
		for i := range min(len(filter.Values), len(filter.Counts)) {
			info.Counts[filter.Name][filter.Values[i]] = filter.Counts[i]
		}
		if len(filter.Areas) > 0 {
			info.Areas[filter.Name] = map[string]string{}
		}
		for i := 1; i < len(filter.Areas); i += 2 {
			info.Areas[filter.Name][filter.Areas[i-1]] = filter.Areas[i]
		}
	}
	for _, pin := range m.Pins {
		info.Pins = append(info.Pins, Pin{pin.Question, pin.Page, pin.Text})
	}
	return info
}

// AppendJSON appends the description as every interface gives it.
func (i Info) AppendJSON(data []byte) []byte {
	w := &jsonout.Writer{Data: data}
	w.Open('{')
	w.Field("pages").Int(i.Pages)
	w.Field("sentences").Int(i.Sentences)
	w.Field("base").String(i.Base)
	jsonout.Map(w.Field("filters"), i.Filters, func(values []string) { jsonout.List(w, values, w.String) })
	jsonout.Map(w.Field("counts"), i.Counts, func(counts map[string]int) { jsonout.Map(w, counts, w.Int) })
	jsonout.Map(w.Field("areas"), i.Areas, func(areas map[string]string) { jsonout.Map(w, areas, w.String) })
	jsonout.List(w.Field("files"), i.Files, w.String)
	w.Close('}')
	return w.Data
}
