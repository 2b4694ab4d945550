// Package checkpoint is the container of a .lopt file: one zstd frame, with
// its checksum, around one safetensors file. It knows nothing of models.
package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"

	"github.com/latentopt/latentopt/internal/tensor"
)

// MaxSize is the greatest size of a checkpoint, packed or unpacked, in bytes.
const MaxSize = 1 << 30

// ErrDamaged is in the chain of every error about a checkpoint's contents.
var ErrDamaged = errors.New("not a usable checkpoint")

// Tensor is an array in row-major order.
type Tensor = tensor.Tensor

// File is what a checkpoint holds.
type File struct {
	Metadata map[string]string
	Tensors  map[string]Tensor
}

// Damaged returns an error that wraps ErrDamaged and gives the cause.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrDamaged, fmt.Errorf(format, args...))
}

// unpackedLimit is how far a file of the given size may unpack. Trained weights
// hardly shrink, so only a file made to exhaust memory comes near it.
func unpackedLimit(packed int) int { return min(MaxSize, max(32<<20, 32*packed)) }

// Marshal returns the bytes of a checkpoint. Equal files give equal bytes.
func Marshal(f File) ([]byte, error) {
	plain, err := marshalSafetensors(f)
	if err != nil {
		return nil, err
	}
	// Weights do not repeat, so all the gain is in the entropy code, and a long search would only cost memory.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(128<<10), zstd.WithLowerEncoderMem(true),
		zstd.WithAllLitEntropyCompression(true), zstd.WithEncoderCRC(true), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	packed := encoder.EncodeAll(plain, make([]byte, 0, encoder.MaxEncodedSize(len(plain))))
	if limit := unpackedLimit(len(packed)); max(len(plain), len(packed)) > limit {
		return nil, fmt.Errorf("the checkpoint would unpack to %d bytes, over the limit of %d", len(plain), limit)
	}
	return packed, nil
}

// Unmarshal checks and reads the bytes of a checkpoint.
func Unmarshal(packed []byte) (File, error) {
	var frame zstd.Header
	switch err := frame.Decode(packed); {
	case len(packed) == 0:
		return File{}, Damaged("it is empty")
	case len(packed) > MaxSize:
		return File{}, Damaged("it is over the limit of %d bytes", MaxSize)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return File{}, Damaged("it is cut short")
	case err != nil:
		return File{}, Damaged("it is not a zstd file")
	case !frame.HasCheckSum:
		return File{}, Damaged("its zstd frame has no checksum")
	}
	limit := unpackedLimit(len(packed))
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(uint64(limit)))
	if err != nil {
		return File{}, err
	}
	defer decoder.Close()
	switch plain, err := decoder.DecodeAll(packed, nil); {
	case errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, zstd.ErrWindowSizeExceeded):
		return File{}, Damaged("it unpacks to more than the limit of %d bytes for a file of its size", limit)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return File{}, Damaged("it is cut short")
	case errors.Is(err, zstd.ErrCRCMismatch):
		return File{}, Damaged("its checksum does not match, so it was altered")
	case err != nil:
		return File{}, Damaged("its compressed data was altered: %w", err)
	default:
		return unmarshalSafetensors(plain)
	}
}

// Read checks and reads the checkpoint at path.
func Read(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return File{}, err
	}
	if info.Size() > MaxSize {
		return File{}, fmt.Errorf("%s: %w", path, Damaged("it is over the limit of %d bytes", MaxSize))
	}
	packed := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := packed.ReadFrom(io.LimitReader(file, MaxSize+1)); err != nil {
		return File{}, err
	}
	f, err := Unmarshal(packed.Bytes())
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}
