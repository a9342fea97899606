//! Tiled's tile and image layers.

use crate::support::*;
use base64::prelude::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use pleach::prelude::*;
use pleach::{Parallax, TileMap};
use pleach_import::{Level, LevelRules, LevelSet, SpawnLevel};
use std::io::Read;

fn packed(bytes: &[u8], compression: &str) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => _ = ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut out),
        "gzip" => _ = GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut out),
        "zstd" => {
            out = ruzstd::encoding::compress_to_vec(
                bytes,
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => out = bytes.into(),
    }
    BASE64_STANDARD.encode(out)
}

fn packed_layer(bytes: &[u8], compression: &str) -> String {
    let data = packed(bytes, compression);
    format!(
        "<layer name=\"L\" width=\"2\" height=\"2\"><data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n </data></layer>"
    )
}

fn tmj(members: &str, layer: &str) -> String {
    format!(
        r#"{{"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, {members}
            "tilesets": [{{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "tiles.png"}}],
            "layers": [{{"type": "tilelayer", "name": "L", "width": 2, "height": 2, {layer}}}]}}"#
    )
}

fn cells_of(name: &str, text: &str) -> String {
    let (world, level) = spawn_text(name, text, &LevelRules::new());
    cells(&world, level.layer("L").unwrap())
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let bytes = [1_u32, 0, 8, 0x8000_0002].map(u32::to_le_bytes).concat();
    let elements = r#"<layer name="L" width="2" height="2"><data><tile gid="1"/><tile/><tile gid="8"/><tile gid="2147483650"/></data></layer>"#;
    let mut files = vec![
        ("a.tmx", tmx("", elements)),
        (
            "a.tmx",
            tmx("", &csv_layer(r#"name="L""#, "\n1,0,\n8,2147483650\n")),
        ),
        ("a.tmj", tmj("", r#""data": [1, 0, 8, 2147483650]"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        files.push(("a.tmx", tmx("", &packed_layer(&bytes, compression))));
        let data = packed(&bytes, compression).replace('/', "\\/");
        files.push((
            "a.json",
            tmj(
                "",
                &format!(
                    r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#
                ),
            ),
        ));
    }
    for (name, text) in files {
        assert_eq!(cells_of(name, &text), "0,0:0 0,1:7 1,1:1m", "{text}");
    }
}

#[test]
fn an_infinite_map_has_chunks_anywhere_and_empty_layers() {
    let xml = r#"<layer name="L" width="2" height="2"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,3</chunk><chunk x="64" y="0" width="1" height="2">4,0</chunk></data></layer>
        <layer name="Empty" width="2" height="2"><data encoding="base64" compression="zlib"/></layer>"#;
    let json = r#""chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 3]}, {"x": 64, "y": 0, "width": 1, "height": 2, "data": [4, 0]}]"#;
    for (name, text) in [
        ("a.tmx", tmx(r#"infinite="1""#, xml)),
        ("a.tmj", tmj(r#""infinite": true,"#, json)),
    ] {
        assert_eq!(cells_of(name, &text), "-1,-1:2 64,0:3");
        assert_eq!(
            load(&new_world(), name, &text).unwrap().bounds(),
            Rect::new(-4.0, -4.0, 264.0, 8.0)
        );
    }
}

#[test]
fn the_diagonal_flip_comes_before_the_other_two() {
    for flags in 0..8_u32 {
        let picture = draw_map(&tmx(
            "",
            &csv_layer("", &format!("{},0,0,0", flags << 29 | 1)),
        ));
        let (x, y) = (
            if flags & 4 != 0 { 2 } else { 1 },
            if flags & 2 != 0 { 3 } else { 0 },
        );
        assert_eq!(
            pixel(&picture, 1, 0),
            if flags & 1 != 0 { art(y, x) } else { art(x, y) },
            "{flags:03b}"
        );
    }
}

#[test]
fn on_a_hexagonal_map_the_flags_turn_tiles() {
    let gids = [1 << 29, 1 << 28, 3 << 28, 1 << 31 | 1 << 29]
        .map(|flags: u32| (flags | 1).to_string())
        .join(",");
    let text = tmx(
        r#"orientation="hexagonal" hexsidelength="2""#,
        &csv_layer(r#"name="L""#, &gids),
    );
    assert_eq!(
        cells_of("a.tmx", &text),
        "0,0:0r60 1,0:0r120 0,1:0r180 1,1:0mr60"
    );
}

#[test]
fn each_orientation_puts_a_cell_where_tiled_does() {
    for (attributes, corner) in [
        (r#"orientation="isometric""#, (2, 4)),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
            (6, 2),
        ),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
            (4, 2),
        ),
        (
            r#"orientation="staggered" staggeraxis="x" staggerindex="odd""#,
            (2, 6),
        ),
        (
            r#"orientation="hexagonal" hexsidelength="2" staggeraxis="x" staggerindex="even""#,
            (3, 4),
        ),
        (
            r#"orientation="hexagonal" hexsidelength="2" staggeraxis="y" staggerindex="odd""#,
            (6, 3),
        ),
    ] {
        let picture = draw_map(&tmx(attributes, &csv_layer("", "0,0,0,1")));
        assert_eq!(
            pixel(&picture, corner.0, corner.1),
            art(0, 0),
            "{attributes}"
        );
    }
}

#[test]
fn the_render_order_decides_which_large_tile_is_on_top() {
    let large = r#"<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;
    for (order, top) in [
        ("right-down", art(1, 1)),
        ("left-down", art(5, 1)),
        ("right-up", art(1, 5)),
        ("left-up", art(5, 5)),
    ] {
        let text = tmx(
            &format!("renderorder=\"{order}\""),
            &(large.to_owned() + &csv_layer("", "9,9,9,9")),
        );
        assert_eq!(pixel(&draw_map(&text), 5, 1), top, "{order}");
    }
}

#[test]
fn tilesets_have_margins_offsets_collections_and_a_transparent_colour() {
    let tilesets = r#"
        <tileset firstgid="10" tilewidth="4" tileheight="4" margin="1" spacing="2"><tileoffset x="10" y="1"/><image source="tiles.png"/></tileset>
        <tileset firstgid="20" tilewidth="4" tileheight="4"><tile id="7" x="3" y="2" width="2" height="6"><image source="tiles.png"/></tile></tileset>
        <tileset firstgid="30" tilewidth="4" tileheight="4"><image source="tiles.png" trans="0000c8"/></tileset>
        <tileset firstgid="40" tilewidth="2" tileheight="1" tilerendersize="grid" fillmode="preserve-aspect-fit"><image source="tiles.png"/></tileset>"#;
    let picture = draw_map(&tmx(
        "",
        &(tilesets.to_owned() + &csv_layer("", "11,30,27,40")),
    ));
    assert_eq!(pixel(&picture, 10, 1), art(7, 1));
    assert_eq!(pixel(&picture, 0, 2), art(3, 2));
    assert_eq!(
        [pixel(&picture, 4, 0), pixel(&picture, 5, 0)],
        [[0; 4], art(1, 0)]
    );
    assert_eq!(
        [4, 5, 6, 7].map(|y| pixel(&picture, 7, y)),
        [[0; 4], art(1, 0), art(1, 0), [0; 4]]
    );
}

#[test]
fn groups_pass_on_their_offset_opacity_tint_visibility_and_parallax() {
    let inner = csv_layer(
        r##"name="L" offsetx="1" tintcolor="#ff8080" parallaxx="0.5""##,
        "8,0,0,0",
    );
    let hidden = csv_layer("", "1,1,1,1");
    let layers = format!(
        r##"<group offsetx="10" opacity="0.5" parallaxx="0.5"><group offsety="3" tintcolor="#80ffff">{inner}</group></group>
            <group visible="0">{hidden}</group>"##
    );
    let (mut world, level) = spawn_text(
        "a.tmx",
        &tmx(r#"parallaxoriginx="6""#, &layers),
        &LevelRules::new(),
    );
    let picture = draw(&mut world);
    assert_near(pixel(&picture, 11, 3), [90, 60, 100, 128]);
    assert_eq!(pixel(&picture, 0, 0), [0; 4]);
    let parallax = world.get::<Parallax>(level.layer("L").unwrap()).unwrap();
    assert_eq!(
        *parallax,
        Parallax::new(0.25, 1.0).origin(Vec2::new(6.0, 0.0))
    );
}

#[test]
fn an_image_layer_repeats_along_one_axis() {
    let picture = draw_map(&tmx(
        "",
        r#"<imagelayer offsetx="3" offsety="2" repeatx="1"><image source="tiles.png"/></imagelayer><imagelayer/>"#,
    ));
    assert_eq!(
        [
            pixel(&picture, 0, 2),
            pixel(&picture, 20, 3),
            pixel(&picture, 20, 10)
        ],
        [art(13, 0), art(1, 1), [0; 4]]
    );
}

#[test]
fn both_syntaxes_draw_and_animate_alike_also_as_saved_on_windows() {
    let mut pictures = Vec::new();
    for name in ["keep.tmx", "keep.tmj"] {
        let text = std::fs::read_to_string(format!("{FILES}/{name}")).unwrap();
        let windows = format!(
            "\u{feff}{}",
            text.replace('\n', "\r\n")
                .replace("parts/", "parts\\")
                .replace("parts\\/", "parts\\\\")
        );
        for text in [text, windows] {
            let mut world = new_world();
            let level = load(&world, name, &text).unwrap();
            assert_eq!(level.property::<String>("title").unwrap(), "The\nkeep");
            assert_eq!(level.background(), Some(Color::hex(0x102030)));
            spawn(
                &mut world,
                &level,
                &LevelRules::new()
                    .show("Coin")
                    .ignore("Door")
                    .ignore("Lever"),
            );
            assert_eq!(pixel(&draw(&mut world), 12, 0), art(8, 0));
            world.update(0.2).unwrap();
            let picture = draw(&mut world);
            assert_eq!(
                [pixel(&picture, 12, 0), pixel(&picture, 6, 9)],
                [art(12, 0); 2]
            );
            pictures.push(picture.rgba().to_vec());
        }
    }
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}

#[test]
fn a_world_places_its_maps() {
    let set = new_world()
        .assets()
        .load::<LevelSet>("keep.world")
        .wait()
        .unwrap();
    assert_eq!(
        set.level("keep.tmj").unwrap().position(),
        Vec2::new(16.0, -8.0)
    );
    assert_says(
        &set.level("moat").unwrap_err().to_string(),
        &["keep.world", "keep.tmx"],
    );
}

#[test]
fn a_feature_that_is_not_supported_stops_the_spawn_until_it_is_allowed() {
    let mut world = new_world();
    let level = load(
        &world,
        "a.tmx",
        &tmx("", &csv_layer(r#"name="Shade" mode="multiply""#, "1,0,0,0")),
    )
    .unwrap();
    let error = world
        .spawn_level(world.root(), &level, &LevelRules::new())
        .unwrap_err();
    assert_says(
        &error.to_string(),
        &["a.tmx", "Shade", "multiply", "allow_unsupported"],
    );
    spawn(&mut world, &level, &LevelRules::new().allow_unsupported());
    assert_eq!(world.query::<&TileMap>().count(), 1);
}

#[test]
fn justified_text_is_not_supported_where_it_wraps() {
    for (wrap, reports) in [(0, 0), (1, 1)] {
        let text = format!(r#"<text halign="justify" wrap="{wrap}">Go east</text>"#);
        let layer =
            format!(r#"<objectgroup><object id="1" width="8">{text}</object></objectgroup>"#);
        let level = load(&new_world(), "a.tmx", &tmx("", &layer)).unwrap();
        assert_eq!(level.unsupported().count(), reports);
    }
}

#[test]
fn mistakes_name_the_file_and_the_place() {
    let named = |gids| tmx("", &csv_layer(r#"name="L""#, gids));
    let nested = |open: &str, close: &str| open.repeat(5000) + &close.repeat(5000);
    let cases: [(String, &[&str]); 14] = [
        (
            named("1,0,0,9"),
            &["layer `L`", "line 3", "cell (1, 1)", "tile 9", "`art`"],
        ),
        (named("1,0,0"), &["line 3", "3 tiles", "4"]),
        (named("1,x,0,0"), &["value 2", "`x`"]),
        (named("1,0,0,0")[..190].into(), &["line 3", "cut off"]),
        (
            tmx("", r#"<tileset firstgid="9" source="gone.tsx"/>"#),
            &["line 3", "gone.tsx"],
        ),
        (
            tmx("", r#"<tileset firstgid="9" source="bad.tmx"/>"#),
            &["line 3", "not a Tiled tileset"],
        ),
        (
            tmx(
                "",
                r#"<imagelayer name="Sky"><image source="gone.png"/></imagelayer>"#,
            ),
            &["`Sky`", "gone.png"],
        ),
        (
            tmx(
                "",
                r#"<objectgroup><object template="bad.tmx"/></objectgroup>"#,
            ),
            &["line 3", "not a Tiled template"],
        ),
        (
            tmx(r#"orientation="oblique""#, ""),
            &["line 1", "oblique", "not supported"],
        ),
        (
            tmx(
                "",
                r#"<layer width="100000" height="100000"><data encoding="csv"/></layer>"#,
            ),
            &["line 3", "limit is 134217728"],
        ),
        (
            tmx("", r#"<layer width="4000000000" height="1"/>"#),
            &["line 3", "limit is 1048576"],
        ),
        (
            tmx("", &packed_layer(&vec![0; 1 << 20], "zlib")),
            &["more than the 16 bytes"],
        ),
        (
            tmx("", &nested("<group>", "</group>")),
            &["nest more than 32"],
        ),
        (
            tmx(
                r#"infinite="1""#,
                r#"<layer><data><chunk x="2000000" y="0" width="1" height="1"/></data></layer>"#,
            ),
            &["limit is 1048576"],
        ),
    ];
    for (text, parts) in cases {
        let error = refusal("bad.tmx", &text);
        assert_says(&error, parts);
        assert_says(&error, &["bad.tmx"]);
    }
    assert_says(
        &refusal("bad.tmj", &tmj("", r#""data": [1, 0, 0, 99]"#)),
        &["bad.tmj", "line 3", "cell (1, 1)", "tile 99"],
    );
    assert_says(
        &refusal("bad.tmj", &tmj("", "")[..120]),
        &["bad.tmj", "line 2", "cut off"],
    );
    for member in [
        r#""infinite": "maybe""#,
        r#""orientation": "round""#,
        r#""class": []"#,
        r#""properties": 1"#,
    ] {
        assert_says(
            &refusal(
                "bad.tmj",
                &tmj(&format!("\n\n{member},"), "\"data\": [0, 0, 0, 0]"),
            ),
            &["line 3"],
        );
    }
    let groups = format!(
        r#"{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{}]}}"#,
        nested(r#"{"type": "group", "layers": ["#, "]}")
    );
    assert_says(&refusal("bad.tmj", &groups), &["nest more than 32"]);
}

#[test]
fn too_many_cells_are_refused_before_any_is_decoded() {
    let layer = r#"<layer width="4096" height="4096"><data encoding="csv">no tiles</data></layer>"#;
    assert_says(
        &refusal("a.tmx", &tmx("", &layer.repeat(8))),
        &["not a tile"],
    );
    assert_says(
        &refusal("a.tmx", &tmx("", &layer.repeat(9))),
        &["limit is 134217728"],
    );
}

#[test]
fn a_changed_tileset_is_seen_after_a_reload() {
    let world = new_world();
    let handle = world.assets().load::<Level>("keep.tmx");
    let value = |level: Level| level.object("3").unwrap().property::<u32>("value").unwrap();
    assert_eq!(value(handle.wait().unwrap()), 1);
    let text = std::fs::read_to_string(format!("{FILES}/parts/art.tsx")).unwrap();
    world.assets().embed(
        "parts/art.tsx",
        text.replace(r#"value="1""#, r#"value="2""#).into_bytes(),
    );
    world.assets().reload("keep.tmx");
    world.assets().wait().unwrap();
    assert_eq!(value(handle.get().unwrap()), 2);
}
