//! Detection of columns that identify or describe a row instead of measuring it.

/// An identifier's name is an entity and a suffix, as in `edge_key`, `LinkNo` and `osmid`.
const ENTITIES: [&str; 14] = [
    "", "edge", "link", "arc", "way", "road", "segment", "line", "route", "row", "record", "node",
    "object", "osm",
];
const ID_SUFFIXES: [&str; 12] =
    ["id", "ids", "key", "index", "idx", "no", "nr", "num", "number", "code", "ref", "name"];
const ID_NAMES: [&str; 12] =
    ["fid", "gid", "oid", "uid", "eid", "uuid", "guid", "ogcfid", "label", "row", "edge", "link"];

/// Whether a column of this name only identifies an edge, so that it is never the default cost.
pub fn is_identifier(name: &str) -> bool {
    let lowercase_name = name.to_lowercase();
    let words: Vec<_> =
        lowercase_name.split(|character: char| !character.is_alphanumeric()).collect();
    let joined = words.concat();
    let is_id_suffix = |suffix: &&str| {
        joined.strip_suffix(suffix).is_some_and(|entity| ENTITIES.contains(&entity))
    };
    // `PAID` and `Grid` are not identifiers, but `TripId` and `TripID` are.
    let is_camel_case = ["Id", "ID"]
        .iter()
        .any(|id| name.strip_suffix(id).is_some_and(|rest| rest.ends_with(char::is_lowercase)));
    // pandas gives this name to a row number that it reads back.
    let is_unnamed = lowercase_name.starts_with("unnamed:");
    words.iter().any(|&word| word == "id" || word == "osmid")
        || ID_SUFFIXES.iter().any(is_id_suffix)
        || ID_NAMES.contains(&&*joined)
        || is_camel_case
        || is_unnamed
        || name == "#"
}

/// Whether a column of this name only identifies, describes or locates a row of a table of queries,
/// nodes or turns, and so cannot be a constraint.
pub(super) fn is_label(name: &str) -> bool {
    const LABELS: [&str; 21] = [
        "name",
        "label",
        "comment",
        "comments",
        "note",
        "notes",
        "remark",
        "remarks",
        "description",
        "address",
        "lat",
        "latitude",
        "lon",
        "long",
        "lng",
        "longitude",
        "x",
        "y",
        "geom",
        "geometry",
        "wkt",
    ];
    // A `due_date` is a constraint.
    is_identifier(name)
        || name.eq_ignore_ascii_case("date")
        || split_name(name).last().is_some_and(|word| LABELS.contains(&&**word))
}

/// The words of a column's name, in lower case.
pub(super) fn split_name(name: &str) -> Vec<String> {
    let words = name.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
