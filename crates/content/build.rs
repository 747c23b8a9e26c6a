#[path = "../cli/main_stack.rs"]
mod main_stack;

fn main() {
    main_stack::main();
    // `include_dir!` doesn't tell cargo which files it read.
    println!("cargo::rerun-if-changed=games");
}
