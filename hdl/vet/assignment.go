package vet

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

var declarations = []string{"In", "Out", "Wire", "StreamIn", "StreamOut", "NewReg", "NewRegInit", "NewDataReg"}

// declares reports whether an expression makes ports, wires or registers.
func declares(pass *analysis.Pass, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && slices.Contains(declarations, hdlCall(pass, call)) {
			return true
		}
	}
	return false
}

// declaredFields returns the fields of cells to which this package gives a declaration.
func declaredFields(pass *analysis.Pass, root inspector.Cursor) map[*types.Var]bool {
	declared := map[*types.Var]bool{}
	for at := range root.Preorder((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil)) {
		switch n := at.Node().(type) {
		case *ast.KeyValueExpr:
			if key, ok := n.Key.(*ast.Ident); ok && declares(pass, n.Value) {
				if field, ok := pass.TypesInfo.Uses[key].(*types.Var); ok {
					declared[field.Origin()] = true
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if field := cellField(pass, target); field != nil && i < len(n.Rhs) && declares(pass, n.Rhs[i]) {
					declared[field] = true
				}
			}
		}
	}
	return declared
}

func inBuild(at inspector.Cursor) bool {
	for outer := range at.Enclosing((*ast.FuncDecl)(nil)) {
		f := outer.Node().(*ast.FuncDecl)
		return f.Recv != nil && f.Name.Name == "Build"
	}
	return false
}

func checkAssignment(pass *analysis.Pass, a *ast.AssignStmt, declared map[*types.Var]bool, inBuild bool) {
	for i, target := range a.Lhs {
		if len(a.Rhs) != len(a.Lhs) || !holdsSignals(pass.TypesInfo.TypeOf(target)) || declares(pass, a.Rhs[i]) {
			continue
		}
		name := types.ExprString(target)
		if selector, ok := target.(*ast.SelectorExpr); ok && isHDL(pass.TypesInfo.TypeOf(selector.X), "Reg") {
			pass.ReportRangef(a, "= replaces the register %s and does not load it; use Next or NextIf", name)
			continue
		}
		// Outside Build, a call of the user's own may be what declares the port.
		_, isCall := ast.Unparen(a.Rhs[i]).(*ast.CallExpr)
		if !inBuild && isCall && hdlCall(pass, a.Rhs[i]) == "" {
			continue
		}
		if field := cellField(pass, target); field != nil && (declared[field] || inBuild && field.Exported()) {
			pass.ReportRangef(a, "= replaces %s and does not drive it; use hdl.Drive", name)
		}
	}
}

// cellField returns the field of a cell that an expression is, or is part of.
func cellField(pass *analysis.Pass, e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return cellField(pass, e.X)
	case *ast.SelectorExpr:
		selection := pass.TypesInfo.Selections[e]
		if selection == nil {
			return nil
		}
		build, _, _ := types.LookupFieldOrMethod(selection.Recv(), true, nil, "Build")
		if field, ok := selection.Obj().(*types.Var); ok && build != nil {
			return field.Origin()
		}
		return cellField(pass, e.X)
	}
	return nil
}
