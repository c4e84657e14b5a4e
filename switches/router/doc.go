// Package router is the one router of all direct fabrics.
package router
