"""Checks that today's headers and library keep every name, type, constant and layout of an earlier release's headers.

usage: interface.py OLD_INCLUDE_FOLDER NEW_INCLUDE_FOLDER LIBRARY_OR_PROGRAM...
"""

import json
import re
import subprocess
import sys
from pathlib import Path

GROWING = {"rbk_game_api"}  # it starts with its own size, and no other struct holds it
PLUGINS_OWN = {"rbk_agent_plugin", "rbk_game_plugin"}


def run(*words, text=None):
    return subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def includes(folder):
    return "".join(f"#include <runback/{header.name}>\n" for header in sorted(Path(folder, "runback").glob("*.h")))


def declarations(folder):
    dump = run("clang", "-I", folder, "-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-", text=includes(folder))
    return json.loads(dump)["inner"]


def is_ours(node):
    return node.get("name", "").lower().startswith("rbk_")


def members(node, kind):
    return [inner for inner in node.get("inner", []) if inner["kind"] == kind and inner.get("name") != "reserved"]


def types(nodes):
    found = {}
    for node in filter(is_ours, nodes):
        if node["kind"] in ("FunctionDecl", "TypedefDecl", "VarDecl"):
            found[node["name"]] = node["type"]["qualType"]
        for field in members(node, "FieldDecl"):
            found[f"{node['name']}.{field['name']}"] = field["type"]["qualType"]
    return found


def expressions(nodes):
    for node in nodes:
        yield from (constant["name"] for constant in members(node, "EnumConstantDecl") if is_ours(constant))
        if is_ours(node) and node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            struct = f"{node['tagUsed']} {node['name']}"
            yield from (f"offsetof({struct}, {field['name']})" for field in members(node, "FieldDecl"))
            if node["name"] not in GROWING:
                yield f"sizeof({struct})"


def values(wanted, folder):
    prints = "".join(f'printf("%lld\\n", (long long)({expression}));\n' for expression in wanted)
    source = f"#include <stdio.h>\n{includes(folder)}int main(void) {{\n{prints}}}\n"
    run("cc", "-I", folder, "-xc", "-o", "values", "-", text=source)
    return dict(zip(wanted, run("./values").split()))


def macros(folder):
    defined = run("cc", "-I", folder, "-xc", "-E", "-dM", "-", text=includes(folder))
    return set(re.findall(r"#define (RBK_\w+)", defined))


def changes(old, new):
    return [f"{name} was {value}, and is {new.get(name, 'gone')}" for name, value in old.items()
            if new.get(name) != value]


def main(old_folder, new_folder, *binaries):
    old = declarations(old_folder)
    wanted = list(expressions(old))
    faults = changes(types(old), types(declarations(new_folder)))
    faults += changes(values(wanted, old_folder), values(wanted, new_folder))
    faults += [f"the macro {name} is gone" for name in macros(old_folder) - macros(new_folder)]

    functions = {node["name"] for node in filter(is_ours, old)
                 if node["kind"] == "FunctionDecl" and node.get("storageClass") != "static"} - PLUGINS_OWN
    for binary in binaries:
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", binary).split()
        faults += [f"{binary} doesn't export {name}" for name in functions.difference(exported)]
    print(f"{len(functions)} functions, {len(wanted)} sizes, offsets and constants")
    sys.exit("\n".join(faults) or None)


main(*sys.argv[1:])
