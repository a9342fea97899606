use std::collections::BTreeMap;

use pleach::Tile;
use pleach::glam::IVec2;
use pleach::{CellRect, TileDef, TileMap, TileSet, prelude::*};

use crate::support::*;

#[test]
fn a_map_holds_what_a_sorted_list_of_cells_would() -> pleach::Result<()> {
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut map, mut model) = (TileMap::new(&tiles(), squares()), BTreeMap::new());
    let listed = |model: &BTreeMap<(i32, i32), Tile>| -> Vec<_> {
        (model
            .iter()
            .map(|(&(y, x), &tile)| (IVec2::new(x, y), tile)))
        .collect()
    };
    for step in 0..400 {
        let mut area = |most| {
            let [x, y] = [(); 2].map(|()| rng.i32(-90..70));
            CellRect::new(x, y, rng.i32(-1..most), rng.i32(-1..most))
        };
        let (small, large, seen) = (area(20), area(120), area(80));
        let (cell, tile) = (small.min, random_tile(&mut rng, 8));
        let (before, listed_before) = (map.clone(), listed(&model));
        match rng.u8(..5) {
            _ if step == 200 => (map.clear(), model.clear()).0,
            0 => {
                map.fill(small, tile)?;
                model.extend(small.cells().map(|cell| ((cell.y, cell.x), tile)));
            }
            1 => {
                map.erase(large);
                model.retain(|&(y, x), _| !large.contains((x, y)));
            }
            2 => {
                let first = map.tiles().next().map_or(cell, |(cell, _)| cell);
                assert_eq!(map.remove(first), model.remove(&(first.y, first.x)));
            }
            _ => {
                map.set(cell, tile)?;
                model.insert((cell.y, cell.x), tile);
            }
        }
        let all = listed(&model);
        assert!(map.tiles().eq(all.iter().copied()));
        assert!(
            map.tiles_in(seen)
                .eq(all.iter().copied().filter(|(cell, _)| seen.contains(*cell)))
        );
        assert!(all.iter().all(|&(cell, tile)| map.get(cell) == Some(tile)));
        assert_eq!(
            map.get(seen.min),
            model.get(&(seen.min.y, seen.min.x)).copied()
        );
        let each = all
            .iter()
            .map(|(cell, _)| CellRect::new(cell.x, cell.y, 1, 1));
        assert_eq!(
            map.used_cells(),
            each.fold(CellRect::default(), CellRect::union)
        );
        assert_eq!(map.is_empty(), all.is_empty());
        assert!(before.tiles().eq(listed_before), "a clone has changed");
    }
    Ok(())
}

#[test]
fn the_corners_of_the_range_hold_tiles_and_nothing_beyond_does() -> pleach::Result<()> {
    let mut map = TileMap::new(&tiles(), squares());
    let CellRect { min, max } = TileMap::RANGE;
    map.set(min, 1)?;
    map.set(max - 1, 2)?;
    assert_eq!((map.used_cells(), map.tiles().count()), (TileMap::RANGE, 2));

    for cell in [min - IVec2::X, max - IVec2::X, IVec2::MIN, IVec2::MAX] {
        assert!(
            map.set(cell, 0)
                .unwrap_err()
                .to_string()
                .contains("so it has no cell")
        );
        assert_eq!((map.get(cell), map.remove(cell)), (None, None));
    }
    let everything = CellRect {
        min: IVec2::MIN,
        max: IVec2::MAX,
    };
    assert!(map.fill(everything, 0).is_err());
    assert_eq!(map.tiles_in(everything).count(), 2);
    map.erase(everything);
    assert!(map.is_empty());
    Ok(())
}

#[test]
fn a_fill_that_fails_changes_nothing() {
    let mut map = TileMap::new(&tiles(), squares());
    let error = map
        .fill(CellRect::new(0, 0, 16_385, 16_384), 0)
        .unwrap_err();
    assert!(
        error.to_string().contains("at most 268435456 cells"),
        "{error}"
    );
    let error = map.set((0, 0), 8).unwrap_err();
    assert_eq!(error.to_string(), "the tile set has tiles 0 to 7, not 8");
    assert!(map.set((0, 0), usize::MAX).is_err());
    assert!(map.is_empty());
}

#[test]
fn tiles_have_one_value_of_each_type() -> pleach::Result<()> {
    #[derive(Debug, PartialEq)]
    struct Cost(u32);
    struct Water;

    let mut set = tiles();
    let old = TileMap::new(&set, squares());
    set.get_mut(2)?.set_data(Cost(1));
    set.get_mut(2)?.set_data(Water);
    set.get_mut(2)?.set_data(Cost(5));
    let mut map = TileMap::new(&set, squares());
    map.set((1, 1), Tile::new(2).flip_y())?;
    map.set((2, 1), 3)?;

    assert_eq!(map.data((1, 1)), Some(&Cost(5)));
    assert!(map.data::<Water>((1, 1)).is_some());
    assert_eq!(map.data::<Cost>((2, 1)).or(map.data((3, 1))), None);
    assert_eq!(old.tile_set().get(2)?.data::<Cost>(), None);
    Ok(())
}

#[test]
fn another_tile_set_must_have_the_tiles_that_are_in_use() -> pleach::Result<()> {
    let mut short = TileSet::new();
    short.add(TileDef::invisible(16.0, 16.0))?;
    let mut map = TileMap::new(&tiles(), squares());
    map.set((0, 0), 0)?;
    map.set((1, 0), 5)?;

    assert!(map.set_tile_set(&short).is_err());
    assert_eq!(map.tile_set().len(), 8);
    map.remove((1, 0));
    map.set_tile_set(&short)?;
    assert_eq!(map.tile_set(), &short);
    Ok(())
}

#[test]
fn a_set_numbers_its_sheets_in_turn_up_to_its_limit() -> pleach::Result<()> {
    let mut set = tiles();
    assert_eq!(set.add_sheet(&sheet())?, 8);
    assert_eq!(Some(set.get(10)?.source), sheet().frame(2));

    let image = Image::from_rgba(1024, 512, vec![0; 2 << 20])?;
    assert!(set.add_sheet(&SpriteSheet::new(image, 1024, 512)?).is_err());
    assert_eq!(set.len(), 16);
    Ok(())
}

#[test]
fn a_bad_animation_is_refused() {
    let mut set = tiles();
    for (index, frame) in [
        (8, (0, 1.0)),
        (0, (8, 1.0)),
        (0, (1, 0.0)),
        (0, (1, f32::NAN)),
    ] {
        assert!(set.animate(index, [(0, 1.0), frame]).is_err());
    }
    let error = set.animate(0, std::iter::repeat((1, 0.1))).unwrap_err();
    assert!(error.to_string().contains("at most 65536"), "{error}");
    assert_eq!(
        set.get(0).unwrap(),
        &TileDef::from_region(
            set.get(0).unwrap().image.clone().unwrap(),
            sheet().frame(0).unwrap()
        )
    );
}
