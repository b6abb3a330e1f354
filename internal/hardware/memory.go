package hardware

import "math"

const (
	mib = 1 << 20
	gib = 1 << 30
)

// installed is the memory that is fitted, from the firmware's figure and the kernel's, in bytes. Either may be 0.
func installed(physical, usable int64, virtual bool) Memory {
	// Firmware counts in whole MiB, so a lone figure that does not is the kernel's.
	if usable <= 0 && physical%mib != 0 {
		usable = physical
	}
	switch {
	case physical > max(usable, 0):
		return Memory{new(fromFirmware(float64(physical)/gib, float64(usable)/gib, virtual))}
	case usable > 0:
		return Memory{fromUsable(float64(usable)/gib, virtual)}
	}
	return Memory{}
}

// fromFirmware keeps a figure that modules can add up to, and a virtual machine's, which can be anything.
func fromFirmware(size, usable float64, virtual bool) float64 {
	if !virtual && !isSumOfModules(size) {
		// Where an agent adds up the kernel's blocks of 2 GiB, the hole for devices can start one more.
		if size > 64 && math.Mod(size, 32) == 2 && size-2 > usable {
			return size - 2
		}
		// Firmware may keep a little for itself, or count its own flash chip.
		if fitted := roundest(size-0.25, size*1.016+0.5); isSumOfModules(fitted) {
			return fitted
		}
	}
	return math.Round(size*100) / 100
}

// fromUsable allows for what the kernel and firmware keep: 1.6% for the table of pages, and some reserves. It is null
// where larger reserves would make it a rounder size, since those cannot be told from a dead module.
func fromUsable(usable float64, virtual bool) *float64 {
	fitted := roundest(usable, usable*1.03+min(0.6, usable/10))
	if virtual || isSumOfModules(fitted) && fitted == roundest(usable, mostFitted(usable)) {
		return known(fitted)
	}
	return nil
}

// mostFitted allows for large reserves, as of a crash kernel or integrated graphics, but not for one dead module in 16.
func mostFitted(usable float64) float64 { return max(usable*1.07+1, usable+3) }

// isSumOfModules takes it that large hosts have no small modules.
func isSumOfModules(size float64) bool {
	smallest := 1.0
	switch {
	case size > 128:
		smallest = 8
	case size > 16:
		smallest = 4
	}
	return size > 0 && math.Mod(size, smallest) == 0
}

// roundest is the whole number from low to high that can be halved most often, or 0 if there is none.
func roundest(low, high float64) float64 {
	for step := math.Exp2(math.Floor(math.Log2(high))); step >= 1; step /= 2 {
		if size := math.Floor(high/step) * step; size >= low {
			return size
		}
	}
	return 0
}
