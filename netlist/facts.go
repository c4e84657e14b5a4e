package netlist

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
)

// FactsOf lists the members of a result's JSON object in their order, and then
// further facts. One of those replaces a member with the same key.
func FactsOf(result any, more ...Fact) ([]Fact, error) {
	text, err := json.Marshal(result)
	if err != nil {
		return nil, err
	}
	facts := members(text)
	for _, fact := range more {
		if i := slices.IndexFunc(facts, func(f Fact) bool { return f.Key == fact.Key }); i >= 0 {
			facts[i] = fact
		} else {
			facts = append(facts, fact)
		}
	}
	return facts, nil
}

// members takes apart a JSON object that json.Marshal wrote.
func members(object []byte) []Fact {
	var facts []Fact
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, _ = decoder.Token()
	for decoder.More() {
		var value json.RawMessage
		key, _ := decoder.Token()
		_ = decoder.Decode(&value)
		facts = append(facts, Fact{key.(string), value})
	}
	return facts
}

// Label returns the key as words.
func (f Fact) Label() string { return strings.ReplaceAll(f.Key, "_", " ") }

// Text returns the value for people to read. A list of anything but numbers has a line for each item.
func (f Fact) Text() string {
	if listed, ok := f.Value.(interface{ Listing() []string }); ok {
		return strings.Join(listed.Listing(), "\n")
	}
	value, err := json.Marshal(f.Value)
	if err != nil {
		return err.Error()
	}
	return readable(value, "\n")
}

func readable(value json.RawMessage, separator string) string {
	var parts []string
	switch value[0] {
	case 't':
		return "yes"
	case 'f':
		return "no"
	case '"':
		var text string
		_ = json.Unmarshal(value, &text)
		return text
	case '{':
		for _, member := range members(value) {
			parts = append(parts, member.Label()+" "+readable(member.Value.(json.RawMessage), ", "))
		}
		return strings.Join(parts, "; ")
	case '[', 'n':
		if rest := bytes.TrimLeft(value, "[0123456789,"); len(rest) == 1 && len(value) > 2 { // paths can have millions of nodes
			return strings.ReplaceAll(string(value[1:len(value)-1]), ",", " ")
		}
		var items []json.RawMessage
		_ = json.Unmarshal(value, &items)
		for _, item := range items {
			parts = append(parts, readable(item, ", "))
		}
		if len(items) == 0 {
			return "none"
		}
		if !bytes.ContainsAny(items[0][:1], `"[{`) {
			separator = " "
		}
		return strings.Join(parts, separator)
	}
	if !bytes.ContainsAny(value, ".e") {
		return string(value)
	}
	x, _ := strconv.ParseFloat(string(value), 64)
	if math.Abs(x) >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}
