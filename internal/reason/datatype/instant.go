package datatype

import (
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/lazy"
)

// A time without a zone may lie this many seconds either side of the same time in UTC.
const zoneReach = 14 * 3600

// zones is the number of offsets from -14:00 to +14:00. OWL 2 counts one instant in each as its own value.
const zones = 2*14*60 + 1

var instantForm = lazy.Regexp(`^(-?\d{4,9})(?:-(\d\d)-(\d\d)(?:T(\d\d):(\d\d):(\d\d)(\.\d{1,100})?)?)?(Z|[+-]\d\d:[0-5]\d)?$`)

func parseInstant(s space, text string) (Value, bool) {
	m := instantForm().FindStringSubmatch(text)
	if m == nil || (m[2] == "") != (s == years) || (m[4] != "") != (s == dateTimes) {
		return Value{}, false
	}
	number := func(text string, absent int) int {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
		return absent
	}
	month, day, hour, minute, second := number(m[2], 1), number(m[3], 1), number(m[4], 0), number(m[5], 0), number(m[6], 0)
	midnight := time.Date(number(m[1], 0), time.Month(month), day, 0, 0, 0, 0, time.UTC)
	endOfDay := hour == 24 && minute == 0 && second == 0 && strings.Trim(m[7], ".0") == ""
	if int(midnight.Month()) != month || midnight.Day() != day || hour > 23 && !endOfDay || minute > 59 || second > 59 {
		return Value{}, false
	}
	offset := 0
	if zone := m[8]; len(zone) > 1 {
		offset = number(zone[1:3], 0)*3600 + number(zone[4:], 0)*60
		if offset > zoneReach {
			return Value{}, false
		}
		if zone[0] == '-' {
			offset = -offset
		}
	}
	seconds, _ := new(big.Rat).SetString("0" + m[7])
	seconds.Add(seconds, big.NewRat(midnight.Unix()+int64(hour*3600+minute*60+second-offset), 1))
	v := Value{Identity: Identity{space: s, text: seconds.RatString()}, number: seconds, zoned: m[8] != ""}
	if v.zoned {
		v.bits = uint64(1 + zoneReach + offset)
	}
	return v, true
}

// compareInstants orders two times. A zoned and an unzoned one that lie close have no order.
func compareInstants(v, w *Value) (order int, ok bool) {
	if v.zoned == w.zoned {
		return v.number.Cmp(w.number), true
	}
	gap := new(big.Rat).Sub(v.number, w.number)
	order = gap.Sign()
	return order, gap.Abs(gap).Cmp(big.NewRat(zoneReach, 1)) > 0
}
