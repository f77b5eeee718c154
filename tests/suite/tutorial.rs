//! The tutorial shows the very code that is compiled and run as an example.

#[test]
fn the_blocks_of_the_tutorial_are_its_example() {
    let page = include_str!("../../docs/tutorial.md").replace('\r', "");
    let example = include_str!("../../examples/bowl.rs").replace('\r', "");
    let blocks = page.split("```rust,ignore\n").skip(1).filter_map(|it| it.split("```").next());
    assert_eq!(Vec::from_iter(blocks).join("\n"), example.split_once("\n\n").unwrap().1);
}
