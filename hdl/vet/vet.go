// Package vet finds mistakes in cell code that the compiler lets through: a
// port or register overwritten with =, signals compared with ==, and results,
// assertions, children and reset values that are lost.
package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/weft-hdl/weft/hdl"
)

// Analyzer runs the checks, under weft vet or any driver of go/analysis.
var Analyzer = &analysis.Analyzer{
	Name:     "weft",
	Doc:      "find overwritten ports, signals compared with == and discarded expressions in cells",
	Requires: []*analysis.Analyzer{inspect.Analyzer},
	Run:      run,
}

var hdlPath = reflect.TypeFor[hdl.Signal]().PkgPath()

func run(pass *analysis.Pass) (any, error) {
	if pass.Pkg.Path() == hdlPath {
		return nil, nil
	}
	root := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()
	declared := declaredFields(pass, root)
	for at := range root.Preorder() {
		switch n := at.Node().(type) {
		case *ast.AssignStmt:
			checkAssignment(pass, n, declared, inBuild(at))
			checkLocalChild(pass, at)
		case *ast.CallExpr:
			checkResetValue(pass, n)
		case *ast.BinaryExpr:
			checkComparison(pass, n)
		case *ast.ExprStmt:
			checkDiscarded(pass, n)
		case *ast.FuncDecl:
			checkReceiver(pass, n)
		}
	}
	return nil, nil
}

func checkComparison(pass *analysis.Pass, e *ast.BinaryExpr) {
	method, compares := map[token.Token]string{token.EQL: "Eq", token.NEQ: "Ne"}[e.Op]
	if compares && holdsSignals(pass.TypesInfo.TypeOf(e.X)) && !isZero(pass, e.X) && !isZero(pass, e.Y) {
		pass.ReportRangef(e, "%s compares Go values while the circuit is built; use %s to compare signals in hardware", e.Op, method)
	}
}

// isZero recognises nil and hdl.Signal{}, with which code may ask whether signals are absent.
func isZero(pass *analysis.Pass, e ast.Expr) bool {
	literal, ok := ast.Unparen(e).(*ast.CompositeLit)
	return ok && len(literal.Elts) == 0 || pass.TypesInfo.Types[e].IsNil()
}

// hdlCall returns the name of the function or method of package hdl that e calls, or "".
func hdlCall(pass *analysis.Pass, e ast.Expr) string {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if f, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func); ok && f.Pkg() != nil && f.Pkg().Path() == hdlPath {
			return f.Name()
		}
	}
	return ""
}

// holdsSignals reports whether t is a bundle.
func holdsSignals(t types.Type) bool { return reachesSignal(t, map[types.Type]bool{}) }

func reachesSignal(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	if isHDL(t, "Signal") {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return reachesSignal(t.Elem(), seen)
	case *types.Array:
		return reachesSignal(t.Elem(), seen)
	case *types.Struct:
		for f := range t.Fields() {
			if reachesSignal(f.Type(), seen) {
				return true
			}
		}
	}
	return false
}

func isHDL(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == hdlPath
}
