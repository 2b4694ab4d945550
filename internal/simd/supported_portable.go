//go:build !amd64 || noasm

package simd

func supported() []level { return []level{portable} }
