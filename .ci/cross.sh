# shellcheck shell=bash
# The stages for other machines, which .ci/run reads in.
: "${cores:?}"

readonly arm_packages=(check libsubunit-dev libreadline-dev libncurses-dev libyaml-dev libzstd-dev
    libutf8proc-dev)
readonly zig_package=zig=0.15.2
readonly library_headers=(readline ncurses_dll.h term.h utf8proc.h yaml.h zstd.h zstd_errors.h)

# Unpacks Debian's libraries for ARM into a folder, which leaves the system's own packages alone.
unpack_arm_libraries() {
    local root=$1 downloads package
    [[ ! -d $root ]] || return 0
    downloads=$(mktemp -d)
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$downloads/lists"
        -o "Dir::Cache=$downloads" -o Dir::State::status=/dev/null)
    mkdir -p "$downloads/lists/partial" "$(dirname "$root")"
    "${apt[@]}" update
    (cd "$downloads" && "${apt[@]}" download "${arm_packages[@]}")
    for package in "$downloads"/*.deb; do
        dpkg-deb --extract "$package" "$downloads/root"
    done
    find "$downloads/root" -name '*.so' -delete # so that they are linked statically
    mv "$downloads/root" "$root"
    rm -rf "$downloads"
}

# The rules and the engine on 64-bit ARM, which must search exactly the same tree as here.
stage_arm() {
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    ./bootstrap build
    local root=$PWD/build-arm/root
    local libraries=$root/usr/lib/aarch64-linux-gnu
    local -x QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    unpack_arm_libraries "$root"
    (cd build-arm && PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root \
        ../configure --quiet --enable-werror --build="$(gcc -dumpmachine)" \
        --host=aarch64-linux-gnu PKG_CONFIG=pkg-config CFLAGS=-O1 LIBS=-ltinfo \
        CPPFLAGS="-isystem $root/usr/include" LDFLAGS="-L$libraries")
    check_arm_kernel neon armv8-a
    (cd build-arm && printf 'tests/test-%s\n' rules engine | xargs -P "$cores" -n 1 qemu-aarch64)
    check_arm_kernel neon-dotprod armv8.2-a+dotprod
    (cd build-arm && CK_RUN_CASE=network qemu-aarch64 tests/test-engine)
}

# Compiles the NEON kernel for an architecture, and expects `bench` to name it and to agree with
# this machine's.
check_arm_kernel() {
    local name=$1 arm=(qemu-aarch64 build-arm/backrank)
    rm -f build-arm/src/engine/kernels/*neon.o
    make -s -C build-arm -j"$cores" CFLAGS="-O1 -march=$2" all tests/test-rules tests/test-engine
    "${arm[@]}" bench --depth 1 --json | grep -o '"kernel":"[^"]*"' | uniq |
        diff - <(echo "\"kernel\":\"$name\"")
    diff <(bench_nodes build/backrank) <(bench_nodes "${arm[@]}")
    echo "The kernel $name searches the same nodes."
}

need_zig() {
    PATH=$PATH:$PWD/build-zig/bin
    command -v zig >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "This stage needs zig, or micromamba to install it." >&2
        return 2
    fi
    micromamba create --quiet --yes --prefix "$PWD/build-zig" --channel conda-forge "$zig_package"
}

# Compiles every file of src for a target, as zig and as configure name it, with any further flags.
# The libraries are not there to link with, so configure is told to take them on trust, and their
# headers are this machine's. Linking its probes dynamically spares zig from building a C library.
compile_for() {
    local target=$1 folder=build-$1 header function trusted=()
    need_zig
    mkdir -p "$folder/include"
    for header in "${library_headers[@]}"; do
        ln -sf "/usr/include/$header" "$folder/include"
    done
    while read -r function; do
        trusted+=("ac_cv_search_$function=none required")
    done < <(sed -n 's/^BACKRANK_LIBRARY([^,]*, [^,]*, \[\([^]]*\)\].*/\1/p' configure.ac)
    export ZIG_GLOBAL_CACHE_DIR=$PWD/$folder/cache ZIG_LOCAL_CACHE_DIR=$PWD/$folder/cache
    (cd "$folder" && ../configure --quiet --disable-dependency-tracking \
        --build="$(gcc -dumpmachine)" --host="$2" CC="zig cc -target $target ${*:3}" \
        CFLAGS='-O0 -g0 -fno-sanitize=undefined' CPPFLAGS="-isystem $PWD/include" \
        LDFLAGS=-dynamic "${trusted[@]}" 2> >(grep -v 'using cross tools not prefixed' >&2))
    make -s -C "$folder" mostlyclean-compile
    # shellcheck disable=SC2016 # make expands these
    echo 'objects: $(libbackrank_a_OBJECTS) $(backrank_OBJECTS) $(backrank_train_OBJECTS)' |
        make -s -C "$folder" -j"$cores" -f Makefile -f - objects
    diff <(sources 'src/*.c' | sed 's/c$/o/' | sort) \
        <(cd "$folder" && find src -name '*.o' | sed 's|/[^/]*-|/|' | sort)
}

stage_macos() {
    compile_for aarch64-macos aarch64-apple-darwin
}

# Unlike clang itself, zig forbids 512-bit registers even in a function that asks for AVX-512.
stage_musl() {
    compile_for x86_64-linux-musl x86_64-pc-linux-musl -mcpu=baseline+evex512
}
