package drawing

import (
	"fmt"
	"math"
)

// heatStops run from idle to busiest, and darken all the way so that they read in grey too.
var heatStops = [][3]float64{{206, 219, 234}, {250, 204, 96}, {240, 126, 52}, {200, 40, 60}, {100, 16, 72}}

// Heat returns the colour of a wire on a scale from 0, idle, to 1.
func Heat(share float64) string {
	place := min(max(share, 0), 1) * float64(len(heatStops)-1)
	i := min(int(place), len(heatStops)-2)
	color := "#"
	for channel, low := range heatStops[i] {
		color += fmt.Sprintf("%02x", int(math.Round(low+(heatStops[i+1][channel]-low)*(place-float64(i)))))
	}
	return color
}
