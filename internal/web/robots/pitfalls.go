package robots

// Overruled returns the Disallow line that matches a path but loses to an Allow line, if there is one.
func (r *Rules) Overruled(pathAndQuery string) (loser Line, found bool) {
	if !r.Check(pathAndQuery).Allowed {
		return Line{}, false
	}
	path := normalizeTarget(pathAndQuery)
	for _, rule := range r.rules {
		if !rule.allows && rule.pattern.matches(path) {
			return Line{int(rule.line), rule.text}, true
		}
	}
	return Line{}, false
}

// Bystander is a User-agent line that shares a Disallow line with our agent, probably by mistake.
type Bystander struct {
	Line
	// Agent is the line's value, such as "*".
	Agent string
	// Ours is the line that names our agent, and Disallow the first that refuses both.
	Ours, Disallow Line
}

// Bystanders finds what happens when a group for the agent is pasted below one without a rule. In RFC 9309
// only Allow and Disallow end a list of agents, so a Crawl-delay or an empty line leaves the two as one group.
// Agents that are listed right beside ours are taken to be meant, unless one of them is "*".
func (r *Rules) Bystanders() (found []Bystander) {
	if r.agent == everyAgent {
		return nil
	}
	var above, caught []record
	var ours Line
	// The first apart of the agents above have some other line between them and what follows.
	apart, inRules := 0, false
	for _, rec := range r.file.whole().records {
		switch rec.field {
		case agentField:
			if inRules {
				above, caught, apart, inRules = nil, nil, 0, false
			}
			if !rec.names(r.agent) {
				above = append(above, rec)
				continue
			}
			for i, other := range above {
				if i < apart || other.names(everyAgent) {
					caught, ours = append(caught, other), rec.Line
				}
			}
			above, apart = nil, 0
		case allowField, disallowField:
			inRules = true
			if rec.field == disallowField && rec.value != "" {
				for _, other := range caught {
					found = append(found, Bystander{other.Line, other.value, ours, rec.Line})
				}
				caught = nil
			}
		default:
			apart = len(above)
		}
	}
	return found
}
