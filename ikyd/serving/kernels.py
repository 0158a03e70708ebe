"""This module says how the kernel of a served page is started."""

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

# This runs a module as `python -m` does, but keeps it from importing the debugger. ipykernel always does so
# if it can, which takes 8 MB and a third of its start, and no served page can open a debugger.
_WITHOUT_A_DEBUGGER = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)

# Jupyter remembers the signatures of its latest 65,536 messages, so an open page would grow by megabytes.
KEPT_SIGNATURES = 512


class OurPython(KernelSpecManager):
    """This offers only the Python that runs ikyd. A kernel installed elsewhere would not have ikyd."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        at = spec.argv.index("-m")
        spec.argv[at : at + 1] = ["-c", _WITHOUT_A_DEBUGGER]
        spec.argv.append(f"--Session.digest_history_size={KEPT_SIGNATURES}")
        return spec
