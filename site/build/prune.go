package main

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

// Pruning works by name alone, which keeps too much rather than too little: a
// library's declaration stays if code that stays mentions its name. A mistake
// can only remove something, which the compiler then reports.

// implicitMethods are called through interfaces of the standard library.
var implicitMethods = []string{"Error", "Unwrap", "Is", "As"}

// pruner knows which names the code that stays mentions.
type pruner struct {
	mentioned map[string]bool
	variables map[string]bool // the libraries' package-level variables
	kept      map[ast.Decl]bool
}

// prune returns the sources of the pruned packages, by import path and file
// name, without the declarations that the other packages cannot reach.
func prune(packages []goPackage) (files, error) {
	fileSet := token.NewFileSet()
	libraries := map[string]*ast.File{}
	p := newPruner()
	for _, pkg := range packages {
		for _, name := range pkg.GoFiles {
			file, err := parser.ParseFile(fileSet, filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			if pkg.isPruned() {
				libraries[path.Join(pkg.ImportPath, name)] = file
			} else {
				p.addCaller(file, packages)
			}
		}
	}
	p.reach(libraries)

	pruned := files{}
	for name, file := range libraries {
		p.strip(file)
		var source bytes.Buffer
		if err := format.Node(&source, fileSet, file); err != nil {
			return nil, err
		}
		pruned[name] = source.Bytes()
	}
	return pruned, nil
}

func newPruner() *pruner {
	p := &pruner{mentioned: map[string]bool{}, variables: map[string]bool{}, kept: map[ast.Decl]bool{}}
	for _, name := range implicitMethods {
		p.mentioned[name] = true
	}
	return p
}

// addCaller notes what one of our own files takes from the pruned packages.
func (p *pruner) addCaller(file *ast.File, packages []goPackage) {
	for _, pkg := range packages {
		if pkg.isPruned() {
			for _, name := range selected(file, pkg.Name) {
				p.mentioned[name] = true
			}
		}
	}
}

// reach keeps declarations until no more are needed.
func (p *pruner) reach(libraries map[string]*ast.File) {
	var declarations []ast.Decl
	for _, file := range libraries {
		declarations = append(declarations, file.Decls...)
	}
	for _, declaration := range declarations {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, name := range declared(group) {
				p.variables[name] = true
			}
		}
	}
	for grew := true; grew; {
		grew = false
		for _, declaration := range declarations {
			if p.kept[declaration] || !p.needs(declaration) {
				continue
			}
			p.kept[declaration], grew = true, true
			for _, name := range identifiers(declaration) {
				p.mentioned[name] = true
			}
		}
	}
}

func (p *pruner) needs(declaration ast.Decl) bool {
	isMentioned := func(name string) bool { return p.mentioned[name] }
	function, ok := declaration.(*ast.FuncDecl)
	switch {
	case !ok:
		return slices.ContainsFunc(declared(declaration.(*ast.GenDecl)), isMentioned)
	case function.Recv != nil:
		receiver := identifiers(function.Recv.List[0].Type)[0]
		return isMentioned(receiver) && isMentioned(function.Name.Name)
	case function.Name.Name == "init":
		return slices.ContainsFunc(identifiers(function.Body), func(name string) bool {
			return p.variables[name] && isMentioned(name)
		})
	default:
		return isMentioned(function.Name.Name)
	}
}

// strip removes the declarations that are not kept, then the imports that only they used.
func (p *pruner) strip(file *ast.File) {
	file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool { return !p.kept[d] })
	var imports []ast.Decl
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if len(selected(file, name)) > 0 {
			imports = append(imports, &ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{spec}})
		}
	}
	file.Decls = append(imports, file.Decls...)
}

// declared returns the names that a group of types, constants or variables introduces.
func declared(group *ast.GenDecl) []string {
	var names []string
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

func identifiers(root ast.Node) []string {
	var names []string
	for node := range ast.Preorder(root) {
		if identifier, ok := node.(*ast.Ident); ok {
			names = append(names, identifier.Name)
		}
	}
	return names
}

// selected returns each X for which root holds the expression qualifier.X.
func selected(root ast.Node, qualifier string) []string {
	var names []string
	for node := range ast.Preorder(root) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if left, ok := selector.X.(*ast.Ident); ok && left.Name == qualifier {
			names = append(names, selector.Sel.Name)
		}
	}
	return names
}
