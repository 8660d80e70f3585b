"""What every scene for a phone must be."""

from tablebook_widgets.drawing import Group, Text


def text_sizes(shapes, scale=1):
    """Each text's size after all scaling, with its words."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from text_sizes(shape.shapes, scale * shape.scale)
        elif isinstance(shape, Text) and shape.text.strip():
            yield round(shape.size * scale, 2), shape.text


def smallest_text(scene):
    """The size and the words of the smallest text."""
    return min(text_sizes(scene.shapes))


def assert_tall(scene):
    assert scene.width == 360
    assert smallest_text(scene)[0] >= 12, smallest_text(scene)
