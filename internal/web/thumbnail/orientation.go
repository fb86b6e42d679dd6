package thumbnail

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

var exifPrefix = []byte("Exif\x00\x00")

// corrections undoes each EXIF orientation. imaging turns anticlockwise.
var corrections = map[uint16]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

func upright(picture image.Image, exif []byte) image.Image {
	if correct := corrections[orientation(exif)]; correct != nil {
		return correct(picture)
	}
	return picture
}

// orientation reads one tag of the first directory, or returns 0. A full EXIF
// parser would follow offsets and allocate by counts that the publisher chose.
func orientation(exif []byte) uint16 {
	const headerSize, entrySize, orientationTag, valueOffset = 8, 12, 0x0112, 8
	tiff := bytes.TrimPrefix(exif, exifPrefix)
	if len(tiff) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := uint64(order.Uint32(tiff[4:]))
	if directory+2 > uint64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for left := order.Uint16(tiff[directory:]); left > 0 && len(entries) >= entrySize; left-- {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[valueOffset:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
