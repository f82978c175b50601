"""The encoder in torch. Its weights carry the names from which the ONNX graph is built."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from wsd_service.disambiguation.neural.backbone import LINEAR_MAPS, Backbone
from wsd_service.disambiguation.neural.layout import CASES, OUTPUTS, WINDOW

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Five times faster than float32 where the processor has it, and far slower where it is emulated.
_NATIVE_BFLOAT16 = (
    torch.cuda.is_bf16_supported() if DEVICE.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
)
DTYPE = torch.bfloat16 if _NATIVE_BFLOAT16 else torch.float32


class Linear(nn.Linear):
    """Computes in the input's type, whatever type its weights are kept in."""

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight.to(input.dtype), self.bias.to(input.dtype))


class Norm(nn.LayerNorm):
    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.weight.to(input.dtype), self.bias.to(input.dtype)
        return functional.layer_norm(input, self.normalized_shape, weight, bias, self.eps)


class Adapted(nn.Module):
    """A frozen linear map plus a trained change of low rank (LoRA)."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = frozen.weight, frozen.bias
        self.narrow = nn.Parameter(torch.randn(frozen.in_features, rank) * frozen.in_features**-0.5)
        self.widen = nn.Parameter(torch.zeros(rank, frozen.out_features))

    def forward(self, states: Tensor) -> Tensor:
        output = functional.linear(states, self.weight, self.bias)
        return output.addmm_(states @ self.narrow.to(states.dtype), self.widen.to(states.dtype))


class Layer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = Linear(width, 3 * width), Linear(width, width)
        self.up, self.down = Linear(width, 4 * width), Linear(4 * width, width)
        self.attention_norm, self.output_norm = Norm(width), Norm(width)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.qkv(states).view(len(bias), WINDOW, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        # Spelled out, because on a CPU the fused kernel's backward pass is slower.
        attention = (query * query.shape[-1] ** -0.5 @ key.transpose(2, 3)).add_(bias).softmax(-1)
        mixed = (attention @ value).transpose(1, 2).reshape(states.shape)
        states = self.attention_norm(states + self.mix(mixed))
        output: Tensor = self.output_norm(states + self.down(functional.gelu(self.up(states))))
        return output


class Encoder(nn.Module):
    """With a `rank`, the backbone is frozen and adapters are trained from layer `first_trained` up."""

    distance_bias: Tensor | None

    def __init__(self, backbone: Backbone, first_trained: int = 0, rank: int = 0) -> None:
        super().__init__()
        weights = {name: torch.tensor(values) for name, values in backbone.weights.items()}
        vocabulary, width = weights["pieces.weight"].shape
        self.register_buffer("distance_bias", weights.get("distance_bias"))
        self.pieces, self.positions = nn.Embedding(vocabulary, width), nn.Embedding(WINDOW, width)
        self.norm = Norm(width)
        self.layers = nn.ModuleList(Layer(width, backbone.heads) for _ in range(backbone.layers))
        self.load_state_dict(weights)
        self.pieces.requires_grad_(False)
        if rank:
            self.requires_grad_(False).to(DTYPE)
            for layer in self.layers[first_trained:]:
                for name in LINEAR_MAPS:
                    setattr(layer, name, Adapted(getattr(layer, name), rank))
        # Letter case enters at the first trained layer, so that no gradient has to go below it.
        self.first_trained = first_trained
        self.cases = nn.Embedding(CASES, width)
        nn.init.zeros_(self.cases.weight)
        self.head = Linear(width, OUTPUTS)

    def forward(self, pieces: Tensor, positions: Tensor, cases: Tensor) -> Tensor:
        """One output per piece. Each window of a row begins at position 0 and sees only itself."""
        window = (positions == 0).cumsum(1)
        bias = torch.where(window[:, None, :, None] == window[:, None, None, :], 0.0, -1e4).to(DTYPE)
        if self.distance_bias is not None:
            bias = bias + self.distance_bias
        states = self.norm(self.pieces(pieces) + self.positions(positions)).flatten(0, 1).to(DTYPE)
        for number, layer in enumerate(self.layers):
            if number == self.first_trained:
                states = states + self.cases(cases).flatten(0, 1).to(DTYPE)
            states = layer(states, bias)
        output: Tensor = self.head(states).float()
        return output
