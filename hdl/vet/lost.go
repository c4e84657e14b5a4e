package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

func checkDiscarded(pass *analysis.Pass, statement *ast.ExprStmt) {
	name := hdlCall(pass, statement.X)
	switch result := pass.TypesInfo.TypeOf(statement.X); {
	case name == "Assert" || name == "Assume":
		pass.ReportRangef(statement, "this %s checks nothing until a field of the cell holds it", name)
	case name != "" && holdsSignals(result):
		pass.ReportRangef(statement, "the result of %s is discarded, so it makes no hardware; pass it to Drive or Next", name)
	}
}

func checkReceiver(pass *analysis.Pass, f *ast.FuncDecl) {
	if f.Recv != nil && f.Name.Name == "Build" && f.Type.Results == nil && holdsSignals(pass.TypesInfo.TypeOf(f.Recv.List[0].Type)) {
		pass.ReportRangef(f.Recv, "this Build works on a copy of the cell, so the children and assertions that it sets are lost; give it a pointer receiver")
	}
}

// checkResetValue finds a constant that was meant as a register's first value.
func checkResetValue(pass *analysis.Pass, call *ast.CallExpr) {
	name := hdlCall(pass, call)
	if name != "NewReg" && name != "NewDataReg" || !slices.Contains([]string{"Const", "BigConst", "Ones", "Bool"}, hdlCall(pass, call.Args[0])) {
		return
	}
	pass.ReportRangef(call, "%s takes only the width of this constant; use NewRegInit for a reset value, or else Bits", name)
}

// checkLocalChild finds a cell that Build makes with a constructor and never hands on.
func checkLocalChild(pass *analysis.Pass, at inspector.Cursor) {
	a := at.Node().(*ast.AssignStmt)
	name, _ := a.Lhs[0].(*ast.Ident)
	call, _ := a.Rhs[0].(*ast.CallExpr)
	local := pass.TypesInfo.Defs[name]
	if local == nil || call == nil || !inBuild(at) || !isCell(local.Type()) {
		return
	}
	if f := typeutil.StaticCallee(pass.TypesInfo, call); f == nil || f.Signature().Recv() != nil || !strings.HasPrefix(strings.ToLower(f.Name()), "new") {
		return
	}
	for use := range at.Parent().Preorder((*ast.Ident)(nil)) {
		if _, selects := use.Parent().Node().(*ast.SelectorExpr); !selects && pass.TypesInfo.Uses[use.Node().(*ast.Ident)] == local {
			return
		}
	}
	pass.ReportRangef(a, "%s is no part of the design until a field of the cell holds it", name.Name)
}

func isCell(t types.Type) bool {
	build, _, _ := types.LookupFieldOrMethod(t, true, nil, "Build")
	pointer, ok := t.(*types.Pointer)
	return build != nil && ok && holdsSignals(pointer.Elem())
}
