#!/usr/bin/env bash
# Builds and runs the tests and the manual's example, with the C archive of a release
# that is unpacked in the folder $1. By default it uses the checkout and target/release.
# It calls the compiler itself, with the SDK's own .NET Standard 2.0, so it needs no NuGet feed.
# Whatever builds against 2.0 builds against 2.1.
set -euo pipefail
cd "$(dirname "$0")/../.."
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1

out=target/csharp
library=${1:+$1/lib}
wrapper=${1:+$1/share/lockbase}
sdk=$(dotnet --list-sdks | tail -1 | sed -E 's|(.*) \[(.*)\]|\2/\1|')
mkdir -p "$out"
cp "${library:-target/release}/liblockbase_c.so" "$out"
awk '/^```/ { inside = ($0 == "```csharp"); next } inside' docs/embedding.md >"$out/Manual.cs"
echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "5.0.0"},
    "rollForward": "LatestMajor"}}' >"$out/program.runtimeconfig.json"

# Takes the program's source, and any flags for the compiler.
run() {
    dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -langversion:9 -nullable -warn:9999 -warnaserror \
        -reference:"$sdk/ref/netstandard.dll" -out:"$out/program.dll" "${wrapper:-ffi/csharp}/Lockbase.cs" "$@"
    dotnet "$out/program.dll" | tail -1
}
run "$out/Manual.cs"
run ffi/csharp/Tests.cs

# The library's name, under the symbols that Unity defines for each platform.
echo 'System.Console.WriteLine(Lockbase.Native.C);' >"$out/Name.cs"
for platform in UNITY_IOS:__Internal UNITY_WEBGL:__Internal UNITY_ANDROID:lockbase_c UNITY_IOS,UNITY_EDITOR:lockbase_c; do
    name=$(run "$out/Name.cs" -define:"${platform%:*}")
    [[ $name == "${platform#*:}" ]] || { echo "with ${platform%:*}, the library is named $name" >&2 && exit 1; }
done
