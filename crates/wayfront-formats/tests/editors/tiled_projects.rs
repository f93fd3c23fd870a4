//! Class defaults, enums and lists, with and without a `.tiled-project`.

use super::*;

const PROJECT: &str = r#"{"folders":["."],"propertyTypes":[
    {"name":"Rock","type":"class","useAs":["tile","object","layer"],
     "members":[{"name":"collides","type":"bool","value":true}]},
    {"name":"Marker","type":"class","useAs":["property"],
     "members":[{"name":"collides","type":"bool","value":true}]},
    {"name":"Body","type":"class","useAs":["property","object"],"members":[
     {"name":"shape","type":"class","propertyType":"Marker","value":{}},
     {"name":"blocks","type":"int","propertyType":"Flags","value":5}]},
    {"name":"Loop","type":"class","useAs":["object","property"],"members":[
     {"name":"a","type":"class","propertyType":"Loop","value":{}}]},
    {"name":"Flags","type":"enum","storageType":"int","valuesAsFlags":true,"values":["Foot","Boat","Air"]},
    {"name":"Ground","type":"enum","storageType":"int","valuesAsFlags":false,"values":["Sand","Lava"]}]}"#;

/// Draws a map that is two directories below `files`, with `name` solid.
fn draw_below(files: &[(&str, &str)], map: &str, name: &str) -> String {
    let root = tempfile::tempdir().unwrap();
    let directory = root.path().join("maps/cave");
    std::fs::create_dir_all(&directory).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(root.path().join(name), text).unwrap());
    render_map(Some(&directory), map, &make_options(&format!("'{name}'.solid = true")))
}

fn draw_in_project(map: &str, name: &str) -> String {
    draw_below(&[("game.tiled-project", PROJECT)], map, name)
}

fn make_object_map(attributes: &str, properties: &str) -> String {
    make_object_tmx(
        1,
        1,
        &format!("<object {attributes}><properties>{properties}</properties></object>"),
    )
}

#[test]
fn tiles_objects_and_layers_take_the_defaults_of_their_class() {
    let passable = "<properties><property name='collides' value='false'/></properties>";
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0' type='Rock'/>\
         <tile id='1' type='Rock'>{passable}</tile><tile id='2' type='Marker'/></tileset>"
    );
    let draw_body =
        |body: &str| draw_in_project(&make_tmx(3, 1, &format!("{tileset}{body}")), "collides=true");
    assert_eq!(draw_body(&make_csv_layer("A", "1,2,3")), "#RM");
    assert_eq!(
        draw_body(&make_csv_layer("A", "4,2,0").replace("<layer", "<layer class='Rock'")),
        "#R."
    );
    for (object, expected) in [
        ("type='Rock'>".to_owned(), "#.."),
        (format!("type='Rock'>{passable}"), "..."),
        ("gid='1' y='16'>".into(), "#.."),
        ("gid='1' y='16' type='Ghost'>".into(), "..."),
        ("gid='2' y='16' type='Rock'>".into(), "..."),
    ] {
        assert_eq!(
            draw_body(&format!("<objectgroup><object {object}</object></objectgroup>")),
            expected,
            "{object}"
        );
    }
}

#[test]
fn class_properties_take_the_members_that_they_do_not_set() {
    let unset = make_object_map("", "<property name='body' type='class' propertytype='Body'/>");
    assert_eq!(draw_in_project(&unset, "body.shape.collides=true"), "#");
    assert_eq!(draw_in_project(&make_object_map("type='Body'", ""), "blocks=Air"), "#");
    let json = r#"{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"objectgroup",
        "objects":[{"properties":[{"name":"body","type":"class","propertytype":"Body","value":{"blocks":2}}]}]}]}"#;
    for (name, expected) in
        [("body.blocks=Boat", "#"), ("body.blocks=Air", "."), ("body.shape.collides=true", "#")]
    {
        assert_eq!(draw_in_project(json, name), expected, "{name}");
    }
    assert_contains(
        draw_in_project(&make_object_map("type='Loop'", ""), "a=1"),
        "nests more than 40",
    );
}

#[test]
fn each_value_of_an_enum_or_a_list_matches() {
    let flags = "<property name='p' type='int' propertytype='Flags' value='5'/>";
    let strings = "<property name='p' propertytype='Undefined' value='Foot,Air'/>";
    let list = "<property name='p' type='list'><item value='Foot'/><item type='list'><item value='Air'/></item></property>";
    for property in [flags, strings, list] {
        for (name, expected) in [("p=Foot", "#"), ("p=Air", "#"), ("p=Boat", ".")] {
            assert_eq!(
                draw_in_project(&make_object_map("", property), name),
                expected,
                "{property} {name}"
            );
        }
    }
    for (property, name, expected) in [
        (flags, "p=5", "#"),
        (strings, "p=Foot,Air", "#"),
        ("<property name='p' type='int' propertytype='Ground' value='1'/>", "p=Lava", "#"),
        ("<property name='p' value='Foot,Air'/>", "p=Air", "."),
    ] {
        assert_eq!(draw_in_project(&make_object_map("", property), name), expected, "{property}");
    }
    assert_contains(
        draw_below(&[], &make_object_map("", flags), "p=Air"),
        "no project defines its values",
    );
}

#[test]
fn the_nearest_project_is_read_unless_it_is_ambiguous_or_invalid() {
    let map = make_object_map("type='Rock'", "");
    let passable = PROJECT.replace("true}", "false}");
    let draw_with = |files: &[_]| draw_below(files, &map, "collides=true");
    assert_eq!(
        draw_with(&[("a.tiled-project", &passable), ("maps/b.tiled-project", PROJECT)]),
        "#"
    );
    assert_eq!(draw_with(&[("a.tiled-project", PROJECT), ("b.tiled-project", PROJECT)]), "#");
    assert_contains(
        draw_with(&[("a.tiled-project", &passable), ("b.tiled-project", PROJECT)]),
        "define `Rock` differently",
    );
    let error = draw_with(&[("a.tiled-project", "secret")]);
    assert!(error.contains("is not a Tiled project") && !error.contains("secret"), "{error}");
    for types in [
        "<objecttypes><objecttype name='Rock'><property name='collides' default='true'/></objecttype></objecttypes>",
        r#"[{"name":"Rock","properties":[{"name":"collides","type":"bool","value":true}]}]"#,
    ] {
        let project = r#"{"folders":[],"objectTypesFile":"types"}"#;
        assert_eq!(draw_with(&[("a.tiled-project", project), ("types", types)]), "#");
    }
    let given = [("game.tiled-project".to_owned(), PROJECT.into())].into();
    assert_eq!(
        render_map(None, &map, &make_options("'collides=true'.solid = true").linked(given)),
        "#"
    );
}
