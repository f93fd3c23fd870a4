### Errors and notes of the graph readers.

field-vertex-count = the number of vertices
field-arc-count = the number of arcs
field-resource-count = the number of resources
or-library-truncated = expected { $name }, but the file ends
or-library-negative = { $name } is { $token }, which is negative
field-lower-limit = a lower limit
field-upper-limit = an upper limit
field-vertex-consumption = a vertex's use
field-arc-tail = an arc's first vertex
field-arc-head = an arc's second vertex
field-arc-cost = an arc's cost
field-arc-consumption = an arc's use
