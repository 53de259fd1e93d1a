//! Names the shared library, so that a program linked to it by path does not keep that path.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let name = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => "-soname,liblockbase_c.so",
        Ok("macos") => "-install_name,@rpath/liblockbase_c.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{name}");
}
