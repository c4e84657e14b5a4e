package regress

import (
	"encoding/xml"
	"io"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML, with each kind of fabric as a class.
func (r *Report) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "weft regress", Tests: len(r.Outcomes), Failures: r.Failed}
	var total float64
	for _, o := range r.Outcomes {
		c := junitCase{Class: o.Case.Description.Kind, Name: o.Name, Time: milliseconds(o.Seconds)}
		if o.Failure != "" {
			headline, _, _ := strings.Cut(o.Failure, "\n")
			c.Failure = &junitFailure{headline, o.Explain()}
		}
		total += o.Seconds
		suite.Cases = append(suite.Cases, c)
	}
	suite.Time = milliseconds(total)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}

// milliseconds rounds seconds to the three decimals that JUnit's schema allows.
func milliseconds(seconds float64) float64 { return float64(int64(seconds*1000)) / 1000 }
